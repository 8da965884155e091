import type { View } from '../../contract/view.ts';
import { type Catalog, type Edition, editionsOf } from '../../game/catalog.ts';
import { findGame, type GameId, GAMES, type Tier } from '../../game/names.ts';
import type { Bet } from '../../game/round.ts';
import { MAX_COINS } from '../../game/rules.ts';
import type { Books } from '../../ledger/model/books.ts';
import { type Coins, type Credits, least, NO_COINS, NO_CREDITS } from '../../money/units.ts';
import { DONE, type Outcome, refused } from '../outcome.ts';
import type { Settings } from '../setup.ts';
import type { TableViews } from './table-view.ts';

interface Choice {
  readonly game: GameId;
  readonly denomination: Credits;
  readonly hands: number;
}

export interface Offer {
  readonly current: Pick<Settings, 'offered' | 'denominations'>;
  readonly tier: Tier;
}

/** What the next Deal would play: the game, denomination, hands, coins and feature. It moves no money. */
export class Selection {
  #choice: Choice = { game: 'jacks_or_better', denomination: NO_CREDITS, hands: 0 };
  #loaded = NO_COINS;
  /** The occupant's last choice of coins; null before the first. */
  #rebet: Coins | null = null;
  #feature = false;

  constructor(
    private readonly offer: Offer,
    private readonly allEditions: Catalog,
  ) {
    this.moveTo({});
  }

  get game(): GameId {
    return this.#choice.game;
  }

  get loaded(): Coins {
    return this.#loaded;
  }

  get rebet(): Coins {
    return this.#rebet ?? MAX_COINS;
  }

  get isFeatureOn(): boolean {
    return this.#feature;
  }

  /** If none is offered, deals are locked and this is only for show. */
  get edition(): Edition {
    const { game, hands } = this.#choice;
    const editions = this.#offered(game);
    return (
      editions.find(({ rules }) => rules.hands === hands) ?? editions[0] ?? this.#offered()[0] ?? this.allEditions[0]!
    );
  }

  /** What the books should hold of this occupant's bet. */
  get ownBet(): Books['lastBet'] {
    return this.#rebet === null && !this.#feature ? null : { coins: this.rebet, fee: this.betOf(this.rebet).fee };
  }

  betOf(coins: Coins): Bet {
    const fee = (this.#feature && this.edition.rules.feature?.feeCoins) || NO_COINS;
    return { denomination: this.#choice.denomination, coins, fee };
  }

  choices(tableViewOf: TableViews): View['choices'] {
    const { game, hands } = this.#choice;
    const games = new Map<GameId, View['choices']['games'][number]>();
    for (const { rules } of this.#offered()) {
      if (games.has(rules.game) && rules.hands !== hands) continue;
      games.set(rules.game, { id: rules.game, table: tableViewOf(rules) });
    }
    return {
      games: [...games.values()],
      denominations: this.offer.current.denominations,
      hands: this.#handCounts(game),
    };
  }

  /** Goes to the nearest that is on offer. Any change unloads the coins. */
  moveTo(wanted: Partial<Choice>): void {
    const before = this.#choice;
    this.#choice = { ...before, ...wanted };
    const { game, hands } = this.edition.rules;
    const { denominations } = this.offer.current;
    const denomination = denominations.find((one) => one === this.#choice.denomination) ?? denominations[0]!;
    this.#choice = { game, hands, denomination };
    if (game !== before.game || hands !== before.hands || denomination !== before.denomination) this.unload();
  }

  chooseGame(name: string): Outcome {
    const game = findGame(name);
    if (!game || this.#offered(game).length === 0) {
      const games = [...new Set(this.#offered().map(({ rules }) => GAMES[rules.game].name))];
      return refused(
        game
          ? { code: 'game_not_offered', game: GAMES[game].name, games }
          : { code: 'no_such_game', game: name, games },
      );
    }
    this.moveTo({ game });
    return DONE;
  }

  chooseHands(hands: number): Outcome {
    const counts = this.#handCounts(this.game);
    if (!counts.includes(hands)) return refused({ code: 'hands_not_offered', game: GAMES[this.game].name, counts });
    this.moveTo({ hands });
    return DONE;
  }

  chooseDenomination(denomination: Credits): Outcome {
    const { denominations } = this.offer.current;
    if (!denominations.includes(denomination)) return refused({ code: 'denomination_not_offered', denominations });
    this.moveTo({ denomination });
    return DONE;
  }

  load(coins: Coins): Outcome {
    this.#rebet = this.#loaded = least(coins, MAX_COINS);
    return DONE;
  }

  unload(): Outcome {
    this.#loaded = NO_COINS;
    return DONE;
  }

  switchFeature(on: boolean): Outcome {
    if (on && !this.edition.rules.feature) return refused({ code: 'no_feature' });
    this.#feature = on;
    return DONE;
  }

  /** Takes up an occupant's bet, or with null starts afresh. */
  setOwnBet(bet: Books['lastBet']): void {
    this.#rebet = bet?.coins ?? null;
    this.#feature = (bet?.fee ?? 0) > 0;
    this.unload();
  }

  #offered(game?: GameId): Edition[] {
    return editionsOf(this.offer.current.offered, { payout: this.offer.tier, game });
  }

  #handCounts(game: GameId): number[] {
    return this.#offered(game).map(({ rules }) => rules.hands);
  }
}
