import { BUTTONS, DOORS, STAFF_KEYS } from '../../../contract/deck.ts';
import { maskTicketNumber } from '../../../contract/device.ts';
import type { Phrase } from '../../../contract/phrases.ts';
import type { StaffPage } from '../../../contract/staff.ts';
import type { Note } from '../../../contract/validator.ts';
import { when } from '../../part.ts';
import type { MenuState } from '../menu.ts';
import type { Pen } from './blocks.ts';
import type { StaffFacts } from './facts.ts';

function billTestOf(note: Note | null): Phrase {
  if (!note) return { code: 'staff.insert_bill' };
  return note.kind === 'bill'
    ? { code: 'staff.read_bill', credits: note.credits }
    : { code: 'staff.read_ticket', number: maskTicketNumber(note.number) };
}

export function diagnosticsPage(pen: Pen, facts: StaffFacts, { test, testedNote }: MenuState): StaffPage {
  const { devices, faults, freeBytes, program, hashes } = facts;
  const states = {
    ...Object.fromEntries(
      Object.entries(faults).map(([name, fault]) => [
        name,
        fault ? pen.words(fault.why) : pen.say(fault === null ? 'ready' : 'starting'),
      ]),
    ),
    slotHost: pen.say(facts.isLinkUp ? 'link_up' : 'link_down'),
  } as Record<keyof typeof devices, string>;
  const rows = [
    ...(['validator', 'deck', 'printer', 'slotHost'] as const).map((device) => [
      pen.say('device', { device }),
      devices[device] ? `${devices[device].describe()}: ${states[device]}` : pen.say('none'),
    ]),
    [pen.say('free_disk'), freeBytes === null ? pen.say('unknown') : `${Math.floor(freeBytes / 2 ** 20)} MiB`],
    [pen.say('version'), program.version],
    [pen.say('program'), program.digest ?? pen.say('unknown')],
    [pen.say('all_tables'), hashes.all],
    [pen.say('this_table'), hashes.selected],
  ];
  return {
    title: pen.say('diagnostics'),
    blocks: [
      ...when(test === 'bill', pen.text(billTestOf(testedNote), 'heading')),
      ...when(test === 'lamps', pen.text('lamps_blink', 'heading')),
      pen.table(pen.columns('diagnostics'), rows),
    ],
    actions: [
      pen.link('inputs', 'inputs'),
      pen.action(test === 'lamps' ? 'end_lamp_test' : 'lamp_test', { type: 'test', device: 'lamps' }),
      pen.action(test === 'bill' ? 'end_bill_test' : 'bill_test', { type: 'test', device: 'bill' }),
      pen.action('test_ticket', { type: 'test', device: 'ticket' }),
      pen.action('touch_test', 'touch_test'),
      pen.action('sound_test', 'sound_test'),
      pen.action('check_program', { type: 'check_program' }),
      pen.back,
    ],
  };
}

export function inputsPage(pen: Pen, { inputs }: StaffFacts): StaffPage {
  const { stuckButtons, buttonsDown, openDoors, keys } = inputs;
  const rows = [
    ...BUTTONS.map((button) => [
      pen.words({ code: `button.${button}` }),
      pen.say(stuckButtons.has(button) ? 'stuck' : buttonsDown.has(button) ? 'down' : 'up'),
    ]),
    ...DOORS.map((door) => [pen.words({ code: 'door', door }), pen.say(openDoors.has(door) ? 'open' : 'shut')]),
    ...STAFF_KEYS.map((key) => [pen.words({ code: 'key', key }), pen.say(keys.has(key) ? 'turned' : 'off')]),
  ];
  // Two columns, so that every input is in sight at once.
  const half = Math.ceil(rows.length / 2);
  const paired = rows.slice(0, half).map((row, index) => [...row, ...(rows[half + index] ?? ['', ''])]);
  return {
    title: pen.say('inputs'),
    blocks: [pen.text('press_each'), pen.table(pen.columns('inputs'), paired)],
    actions: [pen.link('back', 'diagnostics')],
  };
}
