// Written from locales/en.json by `npm run messages`. Run that after adding a message or a parameter.

/** A list is joined, and a phrase within a phrase is put into words first. */
export type Parameter = string | number | boolean | Phrase | readonly (string | number | Phrase)[];

/** The code of a message, with every parameter that it uses. A driver's code may come from a stored log, and be unknown. */
export type Phrase = { readonly [other: string]: Parameter } & (
  | { code: `device.${string}` }
  | { advice: Parameter; code: 'deck_fault.remedy' | 'printer_fault.remedy' | 'validator_fault.remedy' }
  | { advice: Parameter; why: Parameter; code: 'deck_fault' | 'printer_fault' | 'validator_fault' }
  | { after: Parameter; before: Parameter; code: 'console.round_bank' }
  | { after: Parameter; time: Parameter; code: 'unconfirmed' }
  | { all: Parameter; now: Parameter; code: 'console.denominations' | 'console.hands' }
  | { amount: Parameter; code: 'screen.meters.freePlay' | 'screen.status.win' }
  | { amount: Parameter; wager: Parameter; code: 'screen.status.partBack' }
  | { amounts: Parameter; code: 'books_confirmed' | 'epoch_opened' | 'review.confirm_books' | 'review.new_epoch' }
  | { amounts: Parameter; credits: Parameter; code: 'amounts_with_free_play' }
  | { assetNumber: Parameter; code: 'ticket.asset' }
  | { authored: Parameter; isAuthored: Parameter; tier: Parameter; code: 'staff.tier_heading' }
  | { authored: Parameter; tier: Parameter; code: 'staff.tier_and_authored' }
  | { before: Parameter; name: Parameter; rate: Parameter; code: 'staff.draft_return' }
  | { beforeRestore: Parameter; credits: Parameter; code: 'collected' }
  | { best: Parameter; chart: Parameter; code: 'chart.returns' }
  | { bet: Parameter; credits: Parameter; hand: Parameter; code: 'staff.evict_hand' | 'staff.evict_hand.confirm' }
  | { bills: Parameter; last: Parameter; code: 'console.help.demo' }
  | { button: Parameter; code: 'button' }
  | { by: Parameter; code: 'by' | 'drawn_by' }
  | { by: Parameter; count: Parameter; code: 'cells_change' }
  | { by: Parameter; denomination: Parameter; from: Parameter; game: Parameter; to: Parameter; code: 'cell_change' }
  | { by: Parameter; from: Parameter; name: Parameter; code: 'progressive_correction' }
  | { by: Parameter; from: Parameter; to: Parameter; code: 'progressive_move' | 'tier_change' }
  | { canLose: Parameter; denomination: Parameter; game: Parameter; offer: Parameter; to: Parameter; code: 'staff.set_cell' | 'staff.set_cell.confirm' }
  | { canLose: Parameter; denomination: Parameter; game: Parameter; pays: Parameter; rate: Parameter; code: 'staff.offer_table' | 'staff.offer_table.confirm' }
  | { canLose: Parameter; from: Parameter; to: Parameter; code: 'staff.set_tier' | 'staff.set_tier.confirm' }
  | { cards: Parameter; count: Parameter; steps: Parameter; code: 'console.round_holds' }
  | { cards: Parameter; held: Parameter; known: Parameter; steps: Parameter; code: 'screen.recall.holds' }
  | { cards: Parameter; held: Parameter; round: Parameter; wins: Parameter; code: 'staff.open_hand' }
  | { cards: Parameter; holdsNothing: Parameter; code: 'screen.trainer.exception' }
  | { cards: Parameter; wild: Parameter; code: 'rules.deal' }
  | { category: Parameter; code: 'staff.ask_pay' }
  | { cause: Parameter; done: Parameter; code: 'slip_lost' }
  | { cause: Parameter; remedy: Parameter; code: 'locked' }
  | { ceiling: Parameter; linked: Parameter; rate: Parameter; start: Parameter; code: 'rules.progressive' }
  | { ceiling: Parameter; name: Parameter; percent: Parameter; start: Parameter; code: 'progressive_terms' }
  | { code: 'awaiting_floor' | 'awaiting_floor.remedy' | 'awaiting_floor.remedy_with_key' | 'bank_damaged.remedy' | 'bank_damaged.remedy_with_key' | 'bank_file_missing' | 'bank_set_aside' | 'bank_sound' | 'bill_not_allowed' | 'bills_off' | 'button.bet_max' | 'button.bet_one' | 'button.cash_out' | 'button.deal_draw' | 'button.feature' | 'button.hold1' | 'button.hold2' | 'button.hold3' | 'button.hold4' | 'button.hold5' | 'button.service' | 'cash_out_unsaved' | 'cashing_out' | 'category.five_of_a_kind' | 'category.five_wilds' | 'category.flush' | 'category.four_deuces' | 'category.four_of_a_kind' | 'category.full_house' | 'category.pair' | 'category.royal_flush' | 'category.straight' | 'category.straight_flush' | 'category.three_of_a_kind' | 'category.two_pair' | 'category.wild_royal' | 'chart.columns' | 'chart.failed' | 'chart.legend.draws' | 'chart.legend.order' | 'chart.not_for_feature' | 'chart.nothing' | 'chart.one_card' | 'chart.semicolon' | 'chart.with_kicker' | 'chart.working' | 'cleared_late' | 'cleared_late_hosted' | 'clock_confirmed' | 'clock_sound' | 'clock_untrusted' | 'clock_wrong.remedy' | 'clock_wrong.remedy_with_key' | 'closing' | 'comma' | 'confirm_books_first' | 'console.cash_out_failed' | 'console.coins' | 'console.dice' | 'console.games.columns' | 'console.guide' | 'console.help.attendant' | 'console.help.operator' | 'console.help.player' | 'console.hint.columns' | 'console.hint_needs_demo' | 'console.hint_needs_hand' | 'console.hold_none' | 'console.left' | 'console.next_x' | 'console.no_hold' | 'console.no_session' | 'console.no_wagers' | 'console.room.columns' | 'console.too_dear' | 'console.welcome' | 'deck_starting' | 'deck_starting.remedy' | 'demo.not_credited' | 'demo.only' | 'demo.stuck' | 'disk_full.remedy' | 'door_open.remedy' | 'double_not_offered' | 'double_open' | 'double_resumed' | 'event.archived' | 'event.bank_damaged' | 'event.banks_reset' | 'event.bonus' | 'event.bonus_due' | 'event.bonus_held' | 'event.box_removed' | 'event.button_stuck' | 'event.carried_on' | 'event.cash_out_due' | 'event.clock_confirmed' | 'event.clock_jumped' | 'event.clock_right' | 'event.configuration_loaded' | 'event.configuration_refused' | 'event.confirmed_by_staff' | 'event.credited' | 'event.credited_by_staff' | 'event.credited_late' | 'event.credits_confirmed' | 'event.deck_fault' | 'event.deck_ready' | 'event.denied_by_staff' | 'event.door_closed' | 'event.door_open' | 'event.eviction' | 'event.floor_skipped' | 'event.format_upgraded' | 'event.free_play_cancelled' | 'event.in_credited' | 'event.in_credited_by_staff' | 'event.in_credited_late' | 'event.in_denied_by_staff' | 'event.in_returned' | 'event.in_service' | 'event.in_uncertain' | 'event.key_released' | 'event.key_turned' | 'event.ledger_replaced' | 'event.ledger_reread' | 'event.logic_door_cleared' | 'event.loss_limit' | 'event.menu' | 'event.menu_authored' | 'event.new_epoch' | 'event.out_of_service' | 'event.paid_elsewhere' | 'event.paid_to_hand' | 'event.paid_to_meter' | 'event.paper_low' | 'event.period_closed' | 'event.power_up' | 'event.printed' | 'event.printer_fault' | 'event.printer_ready' | 'event.program_check_failed' | 'event.program_check_passed' | 'event.progressive_changed' | 'event.progressive_claimed' | 'event.progressive_moved' | 'event.progressive_opened' | 'event.progressive_set' | 'event.progressive_won' | 'event.redeemed_by_staff' | 'event.refund' | 'event.reprint' | 'event.restored' | 'event.returned' | 'event.screen_down' | 'event.setup_changed' | 'event.setup_recorded' | 'event.shelf_accepted' | 'event.slip_not_printed' | 'event.slip_reprinted' | 'event.storage_retried' | 'event.struck_off' | 'event.system' | 'event.system_failed' | 'event.ticket_identified' | 'event.ticket_sharing_off' | 'event.ticket_sharing_on' | 'event.ticket_uncertain' | 'event.tier' | 'event.tier_authored' | 'event.time_limit' | 'event.uncertain' | 'event.validation_id' | 'event.validator_fault' | 'event.validator_ready' | 'event.voided' | 'event.wallet_rebuilt' | 'event.win_due' | 'floor_skipped' | 'from_backup' | 'hand_resumed' | 'handpay_due.remedy' | 'handpay_due.remedy_with_key' | 'handpay_first' | 'host_denied' | 'host_down' | 'host_gave_no_id' | 'host_silent' | 'host_took_nothing' | 'in_flight_at_backup' | 'in_flight_when_lost' | 'language' | 'last_game' | 'ledger_sound' | 'ledger_sound_again' | 'ledger_unusable' | 'limit_not_lower' | 'limits_not_offered' | 'locked_out' | 'locked_out.remedy' | 'logic_door_cleared' | 'logic_door_opened' | 'logic_door_opened.remedy' | 'logic_door_opened.remedy_with_key' | 'logic_door_sound' | 'menu_saved' | 'money_on_machine' | 'name.aces_and_faces' | 'name.all_american' | 'name.attendant' | 'name.bonus_deuces_wild' | 'name.bonus_poker' | 'name.bonus_poker_deluxe' | 'name.classic' | 'name.configuration' | 'name.console' | 'name.deck' | 'name.demo_player' | 'name.deuces_and_joker_wild' | 'name.deuces_wild' | 'name.double_bonus' | 'name.double_bonus_deuces_wild' | 'name.double_double_bonus' | 'name.double_joker' | 'name.eviction' | 'name.full' | 'name.hot_roll' | 'name.jacks_or_better' | 'name.joker_poker' | 'name.joker_two_pair' | 'name.low' | 'name.none' | 'name.normal' | 'name.off' | 'name.operator' | 'name.restart' | 'name.restore' | 'name.shutdown' | 'name.slot_host' | 'name.staff' | 'name.super_aces' | 'name.super_double_bonus' | 'name.super_double_double_bonus' | 'name.super_times_pay' | 'name.tens_or_better' | 'name.touch' | 'name.triple_bonus_plus' | 'name.triple_double_bonus' | 'name.ultimate_x_multi' | 'name.ultimate_x_single' | 'name.white_hot_aces' | 'no_bet' | 'no_claim' | 'no_double' | 'no_feature' | 'no_free_play' | 'no_games.remedy' | 'no_handpay' | 'no_open_ticket' | 'no_other_system' | 'no_printer' | 'no_reminder' | 'no_round' | 'no_setup' | 'no_such_round' | 'no_such_slip' | 'no_system' | 'no_table_open' | 'no_uncertain_note' | 'no_uncertain_ticket' | 'no_validation_id' | 'no_validation_id.remedy' | 'no_validator' | 'not_awaiting_floor' | 'not_on_stick' | 'not_saved' | 'note_in_flight' | 'note_uncertain.remedy' | 'note_uncertain.remedy_with_key' | 'note_undecided' | 'note_unreadable' | 'note_worthless' | 'nothing_readable' | 'nothing_to_confirm' | 'nothing_to_double' | 'out_of_service' | 'out_of_service.remedy' | 'out_of_service.remedy_with_key' | 'outcome_unknown' | 'pay_edited' | 'period_in_doubt' | 'program_changed.remedy' | 'program_changed.remedy_with_key' | 'program_sound' | 'progressive_claimed' | 'progressive_claimed.remedy' | 'progressive_in_doubt' | 'progressive_move_instead' | 'progressive_stranded.remedy' | 'progressive_stranded.remedy_with_key' | 'progressive_unanswered.remedy' | 'progressive_unanswered.remedy_with_key' | 'rebuild_instead' | 'records_full' | 'records_unread' | 'records_unread.remedy' | 'return_unknown' | 'round_frozen' | 'round_must_be_saved' | 'round_open' | 'round_unsaved' | 'round_unsaved.remedy' | 'row.ace' | 'rules.banks' | 'rules.hands' | 'rules.hold' | 'rules.malfunction' | 'rules.pays' | 'rules.top_award' | 'rules.ultimate_x' | 'screen.best' | 'screen.buttons.betMax' | 'screen.buttons.betOne' | 'screen.buttons.called' | 'screen.buttons.cashOut' | 'screen.buttons.close' | 'screen.buttons.deal' | 'screen.buttons.demo' | 'screen.buttons.draw' | 'screen.buttons.feature' | 'screen.buttons.games' | 'screen.buttons.help' | 'screen.buttons.options' | 'screen.buttons.service' | 'screen.buttons.speed' | 'screen.demo.active' | 'screen.demo.bills' | 'screen.demo.causeFault' | 'screen.demo.chooser' | 'screen.demo.clearAll' | 'screen.demo.devices' | 'screen.demo.faults' | 'screen.demo.insertTicket' | 'screen.demo.lamps' | 'screen.demo.leave' | 'screen.demo.more' | 'screen.demo.noDevice' | 'screen.demo.noSlip' | 'screen.demo.notReal' | 'screen.demo.open' | 'screen.demo.part.box_full' | 'screen.demo.part.box_removed' | 'screen.demo.part.cash_box' | 'screen.demo.part.cheated' | 'screen.demo.part.cover_open' | 'screen.demo.part.deck' | 'screen.demo.part.deck_silent' | 'screen.demo.part.jam' | 'screen.demo.part.logic' | 'screen.demo.part.main' | 'screen.demo.part.paper_low' | 'screen.demo.part.paper_out' | 'screen.demo.part.printer' | 'screen.demo.part.printer_jam' | 'screen.demo.part.printer_silent' | 'screen.demo.part.tower_alert' | 'screen.demo.part.tower_service' | 'screen.demo.part.validator' | 'screen.demo.part.validator_failure' | 'screen.demo.part.validator_silent' | 'screen.demo.printed' | 'screen.demo.printer' | 'screen.demo.restart' | 'screen.demo.shut' | 'screen.demo.staff' | 'screen.demo.tower' | 'screen.demo.trainer' | 'screen.demo.turned' | 'screen.double.dealer' | 'screen.double.lost' | 'screen.double.rule' | 'screen.double.title' | 'screen.double.yours' | 'screen.games.groups.bonus' | 'screen.games.groups.draw' | 'screen.games.groups.wild' | 'screen.games.title' | 'screen.held' | 'screen.help.next' | 'screen.help.noRound' | 'screen.help.paysOf' | 'screen.help.previous' | 'screen.help.tabs.last' | 'screen.help.tabs.pays' | 'screen.help.tabs.rules' | 'screen.help.tabs.strategy' | 'screen.help.title' | 'screen.malfunction' | 'screen.meters.bet' | 'screen.meters.coin' | 'screen.meters.credit' | 'screen.meters.inCoins' | 'screen.meters.win' | 'screen.multipliers.all' | 'screen.multipliers.next' | 'screen.multipliers.pays' | 'screen.multipliers.spent' | 'screen.notices.busy' | 'screen.notices.callAttendant' | 'screen.notices.cashingOut' | 'screen.notices.hungWhy' | 'screen.notices.limitReached' | 'screen.notices.lossLimit' | 'screen.notices.recovered' | 'screen.notices.restarted' | 'screen.notices.stalled' | 'screen.notices.stalledWhy' | 'screen.notices.starting' | 'screen.notices.timeLimit' | 'screen.notices.wait' | 'screen.notices.winIsSafe' | 'screen.off' | 'screen.on' | 'screen.options.chosen' | 'screen.options.decks' | 'screen.options.names.fourColours' | 'screen.options.names.inCoins' | 'screen.options.names.speed' | 'screen.options.names.volume' | 'screen.options.speeds.fast' | 'screen.options.speeds.medium' | 'screen.options.speeds.slow' | 'screen.options.title' | 'screen.options.units' | 'screen.options.volumes' | 'screen.pays.award' | 'screen.pays.coins' | 'screen.pays.hands' | 'screen.pays.paid' | 'screen.pays.pays' | 'screen.picker.denomination' | 'screen.picker.hands' | 'screen.recall.noWin' | 'screen.recall.notDrawn' | 'screen.session.button' | 'screen.session.deckHelp' | 'screen.session.goOn' | 'screen.session.reminder' | 'screen.session.setLoss' | 'screen.session.setTime' | 'screen.session.title' | 'screen.sign.drawPoker' | 'screen.sign.insert' | 'screen.sign.progressive' | 'screen.sign.progressiveWon' | 'screen.sign.royal' | 'screen.sign.royalAtFive' | 'screen.staff.cancel' | 'screen.staff.clear' | 'screen.staff.deckHelp' | 'screen.staff.done' | 'screen.staff.endTest' | 'screen.staff.erase' | 'screen.staff.keypadHelp' | 'screen.staff.no' | 'screen.staff.noSuchTime' | 'screen.staff.ok' | 'screen.staff.pageDown' | 'screen.staff.pageUp' | 'screen.staff.scale' | 'screen.staff.space' | 'screen.staff.touchEach' | 'screen.staff.yes' | 'screen.status.dealing' | 'screen.status.fiveForProgressive' | 'screen.status.hold' | 'screen.status.linkDown' | 'screen.status.takingNote' | 'screen.status.tooDear' | 'screen.trainer.accuracy' | 'screen.trainer.again' | 'screen.trainer.back' | 'screen.trainer.best' | 'screen.trainer.cost' | 'screen.trainer.drawAnyway' | 'screen.trainer.hands' | 'screen.trainer.holdBest' | 'screen.trainer.meanWin' | 'screen.trainer.modes.off' | 'screen.trainer.modes.show' | 'screen.trainer.modes.warn' | 'screen.trainer.none' | 'screen.trainer.prompt' | 'screen.trainer.reset' | 'screen.trainer.right' | 'screen.trainer.steps.check' | 'screen.trainer.steps.next' | 'screen.trainer.steps.retry' | 'screen.trainer.steps.score' | 'screen.trainer.title' | 'screen.trainer.warning' | 'screen.trainer.worst' | 'screen.trainer.yours' | 'screen.wild' | 'screen_down' | 'screen_down.remedy' | 'session.loss_limit' | 'session.money_in' | 'session.net' | 'session.no_limit' | 'session.rounds' | 'session.time' | 'session.time_limit' | 'session.wagered' | 'session.won' | 'setting.accept' | 'setting.aft' | 'setting.asset_number' | 'setting.baud' | 'setting.bonus' | 'setting.cabinet' | 'setting.code_pages' | 'setting.columns' | 'setting.currency' | 'setting.denominations' | 'setting.display.top' | 'setting.dns' | 'setting.double_up' | 'setting.flow' | 'setting.fonts' | 'setting.gaming_day_hour' | 'setting.gateway' | 'setting.host_cash_out' | 'setting.id' | 'setting.languages' | 'setting.legacy_handpay' | 'setting.limits.credits' | 'setting.limits.handpay' | 'setting.max_return' | 'setting.max_wager' | 'setting.min_return' | 'setting.min_round_seconds' | 'setting.network.address' | 'setting.on_interruption' | 'setting.output' | 'setting.parity' | 'setting.payout' | 'setting.play.clock' | 'setting.player_limits' | 'setting.port' | 'setting.protocol' | 'setting.quiet_small_wins' | 'setting.reminder_minutes' | 'setting.room' | 'setting.rotate' | 'setting.sas.address' | 'setting.session_page' | 'setting.strategy_chart' | 'setting.tax_threshold' | 'setting.ticket_expiry_days' | 'setting.time_server' | 'setting.time_zone' | 'setting.trace' | 'setting.validation' | 'setting.venue.name' | 'setting.venue.room' | 'setting.volume' | 'settings_loaded' | 'settings_round_open' | 'setup.bad_marks' | 'setup.calibrate' | 'setup.clock' | 'setup.clock_set' | 'setup.columns' | 'setup.deck_awaited' | 'setup.diagnostics' | 'setup.discard' | 'setup.find' | 'setup.finish' | 'setup.finish.confirm' | 'setup.fixed' | 'setup.floor_address' | 'setup.keep' | 'setup.keep_key' | 'setup.lamp_pin' | 'setup.last' | 'setup.last_link' | 'setup.learn' | 'setup.learn.columns' | 'setup.learned' | 'setup.leave_floor' | 'setup.leave_floor.confirm' | 'setup.more' | 'setup.needs_deck' | 'setup.network' | 'setup.next' | 'setup.no_clock' | 'setup.no_lamps' | 'setup.no_match' | 'setup.no_sound' | 'setup.not_fitted' | 'setup.not_in_demo' | 'setup.or_stick' | 'setup.pair' | 'setup.paired' | 'setup.pairing.bad_address' | 'setup.pairing.busy' | 'setup.pairing.expired' | 'setup.pairing.not_a_floor' | 'setup.pairing.refused' | 'setup.pairing.tampered' | 'setup.pairing.unreachable' | 'setup.pairing_approved' | 'setup.pairing_waits' | 'setup.same_code' | 'setup.save' | 'setup.search' | 'setup.section.devices' | 'setup.section.floor' | 'setup.section.games' | 'setup.section.other' | 'setup.section.place' | 'setup.section.screen' | 'setup.section.venue' | 'setup.simulate' | 'setup.tower_alert' | 'setup.tower_service' | 'setup.trial' | 'setup.turn_key' | 'setup.unchanged' | 'setup.undo' | 'setup.unsaved' | 'setup.unset' | 'setup.welcome' | 'setup.working' | 'shelf_damaged' | 'shelf_damaged.remedy' | 'shelf_damaged.remedy_with_key' | 'shelf_sound' | 'slip.amount' | 'slip.before_restore' | 'slip.bills' | 'slip.collection' | 'slip.for' | 'slip.game' | 'slip.handpay' | 'slip.last_round' | 'slip.late' | 'slip.late_why' | 'slip.no_value' | 'slip.paid' | 'slip.period' | 'slip.serial' | 'slip.sign_player' | 'slip.sign_staff' | 'slip.since' | 'slip.total' | 'slip.validation' | 'slip.wager' | 'slip_printed' | 'stacked_late' | 'stacked_late_hosted' | 'staff.accept_shelf' | 'staff.accept_shelf.confirm' | 'staff.all_games' | 'staff.all_tables' | 'staff.already_authored' | 'staff.ask_bill' | 'staff.ask_credits' | 'staff.ask_handpays' | 'staff.ask_number' | 'staff.ask_progressive' | 'staff.ask_round' | 'staff.ask_sequence' | 'staff.ask_slip' | 'staff.ask_ticket_amount' | 'staff.ask_time' | 'staff.ask_win' | 'staff.asset_number' | 'staff.back' | 'staff.banks_waiting' | 'staff.bill_test' | 'staff.by_round' | 'staff.by_time' | 'staff.by_win' | 'staff.can_lose' | 'staff.cell.columns' | 'staff.cell_is_so' | 'staff.cell_off' | 'staff.check_program' | 'staff.clear_logic_door' | 'staff.clear_logic_door.confirm' | 'staff.close' | 'staff.coin_out' | 'staff.confirm_books' | 'staff.credits' | 'staff.derived_awards' | 'staff.diagnostics' | 'staff.diagnostics.columns' | 'staff.down' | 'staff.drop_table' | 'staff.drop_table.confirm' | 'staff.earlier' | 'staff.earlier_win' | 'staff.edit_table' | 'staff.end_bill_test' | 'staff.end_lamp_test' | 'staff.expired' | 'staff.floor_link' | 'staff.free_disk' | 'staff.game' | 'staff.games' | 'staff.held_bonuses' | 'staff.history' | 'staff.history.columns' | 'staff.in_box.confirm' | 'staff.inputs' | 'staff.inputs.columns' | 'staff.insert_bill' | 'staff.it_printed' | 'staff.it_printed.confirm' | 'staff.lamp_test' | 'staff.lamps_blink' | 'staff.last.bills' | 'staff.last.events' | 'staff.last.handpays' | 'staff.last.slips' | 'staff.last.tickets' | 'staff.last.transfers' | 'staff.last_readable' | 'staff.last_round' | 'staff.later' | 'staff.link_down' | 'staff.link_up' | 'staff.menu_unsaved' | 'staff.meter.adjustedIn' | 'staff.meter.adjustedOut' | 'staff.meter.billIn' | 'staff.meter.bonusIn' | 'staff.meter.cancelledCredits' | 'staff.meter.doubleWagers' | 'staff.meter.doubleWins' | 'staff.meter.doublesPlayed' | 'staff.meter.doublesWon' | 'staff.meter.gamesLost' | 'staff.meter.gamesPlayed' | 'staff.meter.gamesRefunded' | 'staff.meter.gamesWon' | 'staff.meter.handpaid' | 'staff.meter.jackpots' | 'staff.meter.powerUps' | 'staff.meter.progressiveByHand' | 'staff.meter.progressiveHits' | 'staff.meter.progressiveIn' | 'staff.meter.progressiveLowered' | 'staff.meter.progressiveOut' | 'staff.meter.progressiveRaised' | 'staff.meter.progressiveWins' | 'staff.meter.refunds' | 'staff.meter.ticketIn' | 'staff.meter.ticketInCount' | 'staff.meter.ticketOut' | 'staff.meter.ticketOutCount' | 'staff.meter.ticketsPaidElsewhere' | 'staff.meter.ticketsRedeemedByStaff' | 'staff.meter.ticketsStruckOff' | 'staff.meter.transferIn' | 'staff.meter.transferOut' | 'staff.meter.wagers' | 'staff.meter.wins' | 'staff.meters' | 'staff.meters.columns' | 'staff.new_epoch' | 'staff.no' | 'staff.no_round_read' | 'staff.no_round_yet' | 'staff.none' | 'staff.nonrestricted' | 'staff.not_for_shipping' | 'staff.not_in_box' | 'staff.not_in_box.confirm' | 'staff.not_offered' | 'staff.nothing_readable' | 'staff.nothing_yet' | 'staff.now' | 'staff.off' | 'staff.only_readable' | 'staff.open' | 'staff.open_tickets' | 'staff.other_system' | 'staff.owed' | 'staff.paper_low' | 'staff.pays.columns' | 'staff.period_returns' | 'staff.present_tier' | 'staff.press_each' | 'staff.program' | 'staff.progressive_unknown' | 'staff.progressives' | 'staff.progressives.columns' | 'staff.progressives_note' | 'staff.read_again' | 'staff.read_stick' | 'staff.ready' | 'staff.rebuild_wallet' | 'staff.rebuild_wallet.confirm' | 'staff.recall' | 'staff.redeem' | 'staff.redeem_unlisted' | 'staff.reload' | 'staff.reload.confirm' | 'staff.reprint' | 'staff.reprint.confirm' | 'staff.reprint_slip' | 'staff.restricted' | 'staff.retry_storage' | 'staff.return_to_service' | 'staff.return_unknown' | 'staff.returns' | 'staff.returns.columns' | 'staff.review' | 'staff.root_hash' | 'staff.set_bank_aside' | 'staff.set_bank_aside.confirm' | 'staff.settings_wait' | 'staff.settle_progressive' | 'staff.setup' | 'staff.shut' | 'staff.skip_floor' | 'staff.skip_floor.confirm' | 'staff.slips.columns' | 'staff.sound_test' | 'staff.starting' | 'staff.strike' | 'staff.stuck' | 'staff.system' | 'staff.system.back_up' | 'staff.system.back_up.confirm' | 'staff.system.configure' | 'staff.system.configure.confirm' | 'staff.system.digest' | 'staff.system.digest.confirm' | 'staff.table_can_lose' | 'staff.take_out' | 'staff.test_ticket' | 'staff.theory' | 'staff.this_table' | 'staff.tickets.columns' | 'staff.tier' | 'staff.to.bills' | 'staff.to.events' | 'staff.to.handpays' | 'staff.to.meters' | 'staff.to.period_returns' | 'staff.to.returns' | 'staff.to.slips' | 'staff.to.tickets' | 'staff.to.transfers' | 'staff.touch_test' | 'staff.transfers.columns' | 'staff.turned' | 'staff.unknown' | 'staff.up' | 'staff.version' | 'staff.withheld' | 'staff.yes' | 'starting' | 'starting.remedy' | 'storage_busy' | 'storage_retried' | 'system_busy' | 'system_busy.remedy' | 'system_on_trial' | 'system_on_trial.remedy' | 'system_restarts' | 'system_working' | 'tables_are_fixed' | 'test_ticket_printed' | 'ticket.duplicate' | 'ticket.never_expires' | 'ticket.numerals' | 'ticket.title' | 'ticket.void' | 'ticket_declined' | 'ticket_expired' | 'ticket_expired_shared' | 'ticket_in_validator' | 'ticket_needs_amount' | 'ticket_needs_cashier' | 'ticket_needs_staff' | 'ticket_not_heard' | 'ticket_not_of_venue' | 'ticket_reprinted' | 'ticket_stands' | 'ticket_uncertain.remedy' | 'ticket_uncertain.remedy_with_key' | 'ticket_unfinished' | 'ticket_unknown' | 'ticket_unsaved' | 'ticket_unsaved.remedy' | 'ticket_was_shared' | 'tickets_in_doubt' | 'tickets_proven' | 'title.bank' | 'title.claim' | 'title.claim_unanswered' | 'title.clock' | 'title.deck' | 'title.disk_full' | 'title.door' | 'title.handpay' | 'title.ledger' | 'title.logic_door' | 'title.no_games' | 'title.note_uncertain' | 'title.out_of_service' | 'title.printer' | 'title.program' | 'title.progressive' | 'title.progressive_link' | 'title.saving_round' | 'title.screen' | 'title.shelf' | 'title.slot_host' | 'title.starting' | 'title.storage' | 'title.ticket_uncertain' | 'title.transfer' | 'title.unconfirmed' | 'title.validation' | 'title.validator' | 'too_late' | 'too_many_holds' | 'transfer_lock' | 'transfer_lock.remedy' | 'unconfirmed.remedy' | 'unconfirmed.remedy_with_key' | 'validator_silent' | 'voided_by_staff' | 'wallet_rebuilt' | 'wallet_unusable' | 'wallet_used' }
  | { coins: Parameter; code: 'chart.bet' | 'console.wager' }
  | { coins: Parameter; credits: Parameter; creditsKnown: Parameter; wager: Parameter; win: Parameter; code: 'console.meters' }
  | { coins: Parameter; denomination: Parameter; fee: Parameter; hands: Parameter; wager: Parameter; code: 'console.round_bet' }
  | { coins: Parameter; fee: Parameter; hands: Parameter; code: 'screen.betSum' }
  | { coins: Parameter; isOn: Parameter; code: 'screen.sign.fee' }
  | { coins: Parameter; name: Parameter; code: 'screen.sign.topPay' }
  | { cost: Parameter; code: 'screen.trainer.costOf' | 'screen.trainer.mistake' }
  | { cost: Parameter; has: Parameter; hasFee: Parameter; inCredits: Parameter; most: Parameter; code: 'too_few_credits' }
  | { count: Parameter; code: 'chart.high' | 'count' | 'end_lost' | 'screen.demo.games' | 'screen.games.count' | 'screen.staff.allDigits' | 'screen.status.winners' | 'setup.found' | 'slip.tickets' }
  | { count: Parameter; credits: Parameter; code: 'slip.bill_count' | 'staff.tickets_heading' | 'tickets_unlisted' }
  | { count: Parameter; ev: Parameter; hold: Parameter; code: 'screen.status.advice' }
  | { count: Parameter; from: Parameter; time: Parameter; code: 'audit_restore' }
  | { count: Parameter; from: Parameter; to: Parameter; code: 'records_lost' }
  | { count: Parameter; hands: Parameter; kind: Parameter; times: Parameter; code: 'screen.sign.now' }
  | { count: Parameter; hands: Parameter; times: Parameter; code: 'screen.sign.next' }
  | { count: Parameter; least: Parameter; most: Parameter; code: 'screen.demo.hands' }
  | { count: Parameter; name: Parameter; names: Parameter; code: 'no_such_progressive' }
  | { count: Parameter; wild: Parameter; code: 'chart.wilds' }
  | { counts: Parameter; game: Parameter; code: 'hands_not_offered' }
  | { credits: Parameter; code: 'amount' | 'bet_returned' | 'bonus_paid' | 'chart.jackpot' | 'console.double_offer' | 'console.progressive' | 'console.progressive_won' | 'free_play_cancelled' | 'free_play_stays' | 'hand_finished' | 'note_accepted' | 'note_decided' | 'progressive_settled' | 'replaced_credits' | 'review.redeem_unlisted' | 'review.settle_progressive' | 'screen.sign.youWin' | 'shelf_accepted' | 'staff.bills_of' | 'staff.cancel_free_play' | 'staff.cancel_free_play.confirm' | 'staff.collect' | 'staff.collect.confirm' | 'staff.evict' | 'staff.evict.confirm' | 'staff.finish_double' | 'staff.finish_double.confirm' | 'staff.pay_by_hand' | 'staff.pay_by_hand.confirm' | 'staff.pay_to_meter' | 'staff.pay_to_meter.confirm' | 'staff.read_bill' | 'staff.void' | 'staff.void.confirm' | 'take_ticket' | 'transferred_in' | 'transferred_out' }
  | { credits: Parameter; currency: Parameter; code: 'screen.smallCoin' }
  | { credits: Parameter; dealersCard: Parameter; code: 'console.double_open' | 'staff.open_double' }
  | { credits: Parameter; dealersCard: Parameter; isPickedByStaff: Parameter; pick: Parameter; pickedCard: Parameter; win: Parameter; code: 'double_played' }
  | { credits: Parameter; difference: Parameter; proposed: Parameter; side: Parameter; code: 'amount_against' }
  | { credits: Parameter; from: Parameter; name: Parameter; code: 'review.set_progressive' }
  | { credits: Parameter; from: Parameter; to: Parameter; code: 'staff.move_progressive' | 'staff.move_progressive.confirm' }
  | { credits: Parameter; hand: Parameter; code: 'staff.evict_top_award' | 'staff.evict_top_award.confirm' }
  | { credits: Parameter; handpays: Parameter; code: 'amounts' }
  | { credits: Parameter; id: Parameter; code: 'console.credits_stay' }
  | { credits: Parameter; isExpired: Parameter; code: 'ticket_redeemed' }
  | { credits: Parameter; isExpired: Parameter; issued: Parameter; sequence: Parameter; code: 'review.redeem' }
  | { credits: Parameter; isKnown: Parameter; code: 'staff.in_box' }
  | { credits: Parameter; isWon: Parameter; code: 'screen.recall.jackpot' }
  | { credits: Parameter; isWon: Parameter; name: Parameter; code: 'screen.recall.progressive' }
  | { credits: Parameter; issued: Parameter; sequence: Parameter; code: 'review.strike_ticket' }
  | { credits: Parameter; issuer: Parameter; code: 'ticket_voided' }
  | { credits: Parameter; name: Parameter; code: 'progressive_moved' | 'progressive_set' | 'progressive_stranded' | 'progressive_withdrawn' | 'staff.withdraw_progressive' | 'staff.withdraw_progressive.confirm' }
  | { credits: Parameter; note: Parameter; reason: Parameter; code: 'note_uncertain' }
  | { credits: Parameter; number: Parameter; owed: Parameter; since: Parameter; code: 'staff.meters_heading' }
  | { credits: Parameter; reason: Parameter; code: 'handpay_due' }
  | { credits: Parameter; restricted: Parameter; code: 'console.free_play' }
  | { credits: Parameter; sequence: Parameter; code: 'ticket_struck' | 'ticket_uncertain' }
  | { credits: Parameter; side: Parameter; code: 'net_result' }
  | { credits: Parameter; to: Parameter; code: 'handpay_paid' }
  | { creditsAfter: Parameter; creditsBefore: Parameter; handpay: Parameter; refund: Parameter; round: Parameter; wager: Parameter; win: Parameter; code: 'screen.recall.outcome' }
  | { creditsAfter: Parameter; creditsBefore: Parameter; handpay: Parameter; refund: Parameter; win: Parameter; code: 'console.round_end' }
  | { currency: Parameter; fraction: Parameter; hasCents: Parameter; parts: Parameter; partsInWords: Parameter; unit: Parameter; units: Parameter; unitsInWords: Parameter; code: 'ticket.in_words' }
  | { denomination: Parameter; code: 'staff.at_denomination' }
  | { denomination: Parameter; feature: Parameter; game: Parameter; hands: Parameter; payout: Parameter; schedule: Parameter; state: Parameter; code: 'console.status' }
  | { denomination: Parameter; game: Parameter; code: 'staff.cell' | 'staff.pays' }
  | { denomination: Parameter; game: Parameter; isAuthored: Parameter; offer: Parameter; code: 'cell_set' }
  | { denomination: Parameter; game: Parameter; payout: Parameter; schedule: Parameter; sum: Parameter; time: Parameter; code: 'screen.recall.edition' }
  | { denomination: Parameter; games: Parameter; code: 'screen.sign.playFor' }
  | { denominations: Parameter; code: 'denomination_not_offered' }
  | { details: Parameter; hold: Parameter; code: 'chart.line' }
  | { device: Parameter; code: 'staff.device' }
  | { device: Parameter; on: Parameter; code: 'test_switched' }
  | { digest: Parameter; seed: Parameter; code: 'keyed_digest' }
  | { digits: Parameter; code: 'setup.pairing_code' | 'ticket_ending' }
  | { direction: Parameter; isHandpay: Parameter; status: Parameter; code: 'staff.transfer' }
  | { door: Parameter; code: 'door' | 'door_open' | 'staff.door_openings' }
  | { fate: Parameter; restricted: Parameter; code: 'screen.meters.freePlayFate' }
  | { feature: Parameter; code: 'console.wager_with' | 'feature_needs_five' | 'screen.status.needsFive' }
  | { feature: Parameter; fee: Parameter; code: 'rules.fee' | 'screen.help.buttons' }
  | { feature: Parameter; isOn: Parameter; code: 'screen.featureState' }
  | { first: Parameter; last: Parameter; code: 'chart.range' | 'row.range' }
  | { flow: Parameter; kind: Parameter; code: 'staff.kind_meter' }
  | { folder: Parameter; isFull: Parameter; code: 'disk_full' }
  | { format: Parameter; reads: Parameter; version: Parameter; code: 'ledger_too_new' }
  | { freePlay: Parameter; code: 'console.round_free_play' | 'screen.recall.freePlay' }
  | { from: Parameter; name: Parameter; to: Parameter; code: 'setting_change' | 'staff.undo_progressive' | 'staff.undo_progressive.confirm' }
  | { from: Parameter; to: Parameter; code: 'clock_change' | 'format_change' | 'round_unsure' | 'shelf_change' }
  | { game: Parameter; games: Parameter; code: 'game_not_offered' | 'no_such_game' }
  | { games: Parameter; title: Parameter; code: 'console.guide_games' }
  | { gaps: Parameter; code: 'chart.gaps' }
  | { gaps: Parameter; highCards: Parameter; code: 'chart.both' }
  | { group: Parameter; input: Parameter; code: 'setup.work' }
  | { hand: Parameter; code: 'row.of_aces' | 'staff.finish' | 'staff.finish.confirm' | 'staff.finish_breaking' | 'staff.finish_breaking.confirm' | 'staff.finish_keeping' | 'staff.finish_keeping.confirm' }
  | { hand: Parameter; ranks: Parameter; code: 'row.of_ranks' }
  | { hands: Parameter; code: 'console.wagers.columns' | 'screen.handCount' | 'screen.meters.hands' }
  | { hands: Parameter; hasHands: Parameter; offer: Parameter; code: 'staff.cell_heading' }
  | { hasBank: Parameter; code: 'screen.recall.head' }
  | { hasFeature: Parameter; code: 'staff.exact_returns' }
  | { hasWildDeuces: Parameter; highCards: Parameter; code: 'chart.legend.gaps' }
  | { held: Parameter; position: Parameter; source: Parameter; code: 'hold_step' }
  | { high: Parameter; low: Parameter; code: 'staff.band' }
  | { hold: Parameter; code: 'chart.rest' }
  | { hold: Parameter; wilds: Parameter; code: 'chart.with' }
  | { id: Parameter; code: 'console.not_seated' }
  | { id: Parameter; room: Parameter; code: 'staff.machine' }
  | { isAuthored: Parameter; tier: Parameter; code: 'tier_set' }
  | { isMenuAuthored: Parameter; tier: Parameter; code: 'staff.save_tier' | 'staff.save_tier.confirm' }
  | { isMoney: Parameter; least: Parameter; code: 'number_too_small' }
  | { isMoney: Parameter; most: Parameter; code: 'number_too_large' }
  | { isNear: Parameter; nearest: Parameter; verb: Parameter; code: 'console.unknown' }
  | { isNew: Parameter; pay: Parameter; was: Parameter; code: 'staff.pay' }
  | { isNow: Parameter; tier: Parameter; code: 'staff.tier_column' }
  | { isNow: Parameter; wager: Parameter; code: 'screen.picker.note' }
  | { isTie: Parameter; stake: Parameter; win: Parameter; code: 'double_settled' }
  | { job: Parameter; name: Parameter; code: 'system_job' }
  | { kept: Parameter; problem: Parameter; code: 'kept_as' }
  | { key: Parameter; code: 'key' | 'needs_key' }
  | { kicker: Parameter; row: Parameter; code: 'row.with_kicker' }
  | { kind: Parameter; code: 'screen.multipliers.brief' }
  | { kind: Parameter; multipliers: Parameter; code: 'screen.sign.awards' }
  | { kind: Parameter; oneIn: Parameter; times: Parameter; code: 'screen.sign.offer' }
  | { label: Parameter; code: 'staff.system.roll_back' | 'staff.system.roll_back.confirm' | 'staff.system.update' | 'staff.system.update.confirm' }
  | { label: Parameter; name: Parameter; code: 'staff.system.restore' }
  | { lamp: Parameter; pin: Parameter; code: 'setup.lamp_lit' }
  | { languages: Parameter; code: 'language_not_offered' }
  | { least: Parameter; most: Parameter; code: 'progressive_range' }
  | { left: Parameter; limit: Parameter; code: 'loss_limit_near' }
  | { limit: Parameter; code: 'credit_limit' | 'loss_limit_reached' | 'loss_limit_set' | 'over_max_wager' | 'pay_by_hand' | 'screen.session.lossQuestion' | 'ticket_over_unlisted' }
  | { limit: Parameter; proposed: Parameter; code: 'too_many_credits' | 'too_much_owed' }
  | { line: Parameter; number: Parameter; code: 'screen.trainer.line' }
  | { linked: Parameter; name: Parameter; code: 'staff.progressive_name' }
  | { machine: Parameter; code: 'ticket.machine' }
  | { machine: Parameter; time: Parameter; code: 'ticket_paid_at' }
  | { mark: Parameter; marks: Parameter; code: 'screen.staff.touchMark' }
  | { minutes: Parameter; code: 'minutes' | 'screen.session.minutes' | 'screen.session.played' | 'screen.session.timeQuestion' | 'time_limit_reached' | 'time_limit_set' }
  | { minutes: Parameter; result: Parameter; code: 'reminder_due' }
  | { minutes: Parameter; result: Parameter; stop: Parameter; code: 'console.stop' }
  | { mode: Parameter; code: 'screen.trainer.about' }
  | { mode: Parameter; round: Parameter; title: Parameter; code: 'console.title' }
  | { most: Parameter; code: 'console.too_long' | 'pay_too_large' | 'rules.double_up' }
  | { multipliers: Parameter; oneIn: Parameter; code: 'rules.super_times_pay' }
  | { name: Parameter; code: 'backed_up' | 'console.dealt' | 'no_correction' | 'progressive_not_stranded' | 'progressive_royal_fixed' | 'progressive_would_hide' | 'setup.diagnostics_saved' | 'staff.set_progressive' | 'staff.system.restore.confirm' }
  | { name: Parameter; names: Parameter; code: 'no_such_category' | 'no_such_pricing' }
  | { name: Parameter; round: Parameter; code: 'progressive_round' }
  | { name: Parameter; round: Parameter; shown: Parameter; code: 'progressive_unanswered' }
  | { name: Parameter; why: Parameter; code: 'progressive_paused' }
  | { needsOperator: Parameter; code: 'storage_failed.remedy' | 'storage_failed.remedy_with_key' }
  | { needsOperator: Parameter; problem: Parameter; code: 'storage_failed' }
  | { note: Parameter; why: Parameter; code: 'note_returned' }
  | { now: Parameter; code: 'staff.confirm_clock' | 'staff.confirm_clock.confirm' }
  | { now: Parameter; trusted: Parameter; code: 'clock_wrong' }
  | { number: Parameter; code: 'staff.read_ticket' }
  | { number: Parameter; reason: Parameter; time: Parameter; code: 'audit_epoch' }
  | { oneIn: Parameter; code: 'rules.hot_roll' }
  | { out: Parameter; code: 'already_so' }
  | { payout: Parameter; round: Parameter; time: Parameter; code: 'console.round' }
  | { period: Parameter; code: 'of_period' }
  | { prize: Parameter; code: 'screen.double.offer' | 'screen.double.pick' }
  | { problem: Parameter; code: 'bad_command' | 'bank_damaged' | 'cannot_rebuild' | 'log_unreadable' | 'program_changed' | 'program_unchecked' | 'return_not_computed' }
  | { problem: Parameter; remedy: Parameter; code: 'ledger_damaged' }
  | { rank: Parameter; code: 'row.or_better' | 'row.plural' }
  | { ranks: Parameter; code: 'row.four_short' }
  | { reason: Parameter; code: 'slip.reason' }
  | { reason: Parameter; round: Parameter; code: 'round_refunded' }
  | { record: Parameter; code: 'audit_archived' }
  | { remedy: Parameter; code: 'ledger_damaged.remedy' | 'ledger_damaged.remedy_with_key' }
  | { result: Parameter; code: 'screen.session.result' }
  | { return: Parameter; side: Parameter; code: 'return_outside_limits' }
  | { room: Parameter; code: 'console.room' }
  | { round: Parameter; code: 'of_round' | 'screen.round' | 'staff.recall_round' }
  | { row: Parameter; code: 'chart.kicker' }
  | { seconds: Parameter; code: 'setup.trial_ends' | 'too_soon' }
  | { segment: Parameter; code: 'through_segment' }
  | { sequence: Parameter; code: 'ticket.sequence' }
  | { size: Parameter; code: 'chart.alike' | 'chart.unsuited' }
  | { size: Parameter; to: Parameter; code: 'chart.draw' }
  | { size: Parameter; wilds: Parameter; code: 'chart.natural_royal' }
  | { stake: Parameter; code: 'screen.double.stake' }
  | { state: Parameter; code: 'setup.cable' }
  | { step: Parameter; steps: Parameter; title: Parameter; code: 'setup.step' }
  | { text: Parameter; code: 'text' }
  | { tier: Parameter; code: 'no_games' | 'tier_has_no_games' | 'tier_saved' }
  | { tier: Parameter; to: Parameter; code: 'staff.choice' }
  | { time: Parameter; code: 'audit_shelf' | 'ticket.expires' | 'ticket_paid_by_cashier' }
  | { times: Parameter; code: 'console.next' }
  | { title: Parameter; code: 'screen.notices.jackpot' | 'slip.copy' }
  | { to: Parameter; code: 'slip.paid_to' }
  | { usage: Parameter; code: 'console.usage' }
  | { values: Parameter; code: 'note_values' | 'setup.chosen' }
  | { version: Parameter; code: 'staff.system_failed' | 'update_not_for_shipping' | 'update_not_newer' }
  | { wager: Parameter; code: 'screen.status.pressDeal' }
  | { why: Parameter; code: 'demo.takes_nothing' | 'evicted_unpaid' | 'menu_not_now' | 'progressive_paused.remedy' | 'settings_wait' | 'system_not_now' | 'tier_not_now' }
  | { wilds: Parameter; code: 'chart.only' }
  | { win: Parameter; code: 'holds_break_win' | 'screen.double.tie' | 'screen.double.won' }
  | { x: Parameter; y: Parameter; code: 'screen.staff.lastTouch' }
);

/** What a driver says. It can be stored. */
export type DevicePhrase = { readonly [other: string]: string | number } & (
  | { code: 'device.box_full' | 'device.box_full.remedy' | 'device.box_removed' | 'device.box_removed.remedy' | 'device.cheated' | 'device.cheated.remedy' | 'device.cover_open' | 'device.cover_open.remedy' | 'device.deck_noisy' | 'device.deck_noisy.remedy' | 'device.deck_pin.remedy' | 'device.deck_restarted' | 'device.deck_restarted.remedy' | 'device.deck_too_old.remedy' | 'device.disconnected.remedy' | 'device.no_port.remedy' | 'device.no_space_parity.remedy' | 'device.not_serial.remedy' | 'device.note_jam' | 'device.note_jam.remedy' | 'device.note_power_lost' | 'device.note_unfinished' | 'device.note_untold' | 'device.note_unwatched' | 'device.paper_out' | 'device.paper_out.remedy' | 'device.port_busy.remedy' | 'device.port_forbidden.remedy' | 'device.printer_busy' | 'device.printer_busy.remedy' | 'device.printer_hot' | 'device.printer_hot.remedy' | 'device.printer_jam' | 'device.printer_jam.remedy' | 'device.printer_offline' | 'device.printer_offline.remedy' | 'device.printer_unsupported' | 'device.printer_unsupported.remedy' | 'device.silent.remedy' | 'device.slip_unconfirmed' | 'device.stacked_other' | 'device.stacked_unrecorded' | 'device.stacked_untold' | 'device.stacked_unvended' | 'device.too_many_slips' | 'device.validator_failed' | 'device.validator_failed.remedy' | 'device.validator_part.remedy' | 'device.validator_slow' | 'device.validator_slow.remedy' | 'device.wrong_currency.remedy' }
  | { credits: string | number; code: 'device.stacked_unmatched' }
  | { currency: string | number; code: 'device.wrong_currency' }
  | { detail: string | number; code: 'device.slip_unfit' }
  | { detail: string | number; port: string | number; code: 'device.no_space_parity' | 'device.not_serial' }
  | { device: string | number; port: string | number; code: 'device.silent' }
  | { part: string | number; code: 'device.validator_part' }
  | { pin: string | number; code: 'device.deck_pin' }
  | { port: string | number; code: 'device.disconnected' | 'device.no_port' | 'device.port_busy' | 'device.port_forbidden' }
  | { version: string | number; code: 'device.deck_too_old' }
);
