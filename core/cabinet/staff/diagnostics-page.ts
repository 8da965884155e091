import { BUTTON_NAMES, BUTTONS, DOORS, STAFF_KEYS } from '../../contract/deck.ts';
import { spellOut } from '../../contract/format.ts';
import type { StaffPage } from '../../contract/staff.ts';
import { sha256 } from '../../ledger/format.ts';
import type { Context } from '../context.ts';
import type { Menu } from '../live.ts';
import { selectedEdition } from '../selection.ts';
import { BACK, link, table, text, when } from './blocks.ts';

export function diagnosticsPage(cx: Context, { test, testResult }: Menu): StaffPage {
  const { live, setup } = cx;
  const { devices } = setup;
  const parts = (['validator', 'deck', 'printer'] as const).map((name) => {
    const state = live.faults[name]?.cause ?? (live.faults[name] === null ? 'ready' : 'starting');
    return [spellOut(name), devices[name] ? `${devices[name].describe()}: ${state}` : 'none'];
  });
  const linkState = live.slotControls.linkUp ? 'link up' : 'link down';
  return {
    title: 'Diagnostics',
    blocks: [
      ...when(
        test === 'bill',
        text(testResult ?? 'Insert a bill. It is read and returned, and no meter moves.', 'heading'),
      ),
      ...when(test === 'lamps', text('Every lamp should be blinking.', 'heading')),
      table(
        ['Part', 'State'],
        [
          ...parts,
          ['Slot host', devices.slotHost ? `${devices.slotHost.describe()}: ${linkState}` : 'none'],
          ['Free disk', live.freeBytes === null ? 'unknown' : `${Math.floor(live.freeBytes / 2 ** 20)} MiB`],
          ['Program', live.program.digest ?? 'not checked'],
          ['All tables', sha256(setup.editions.map(({ hash }) => hash).join(''))],
          ['This table', selectedEdition(cx).hash],
        ],
      ),
    ],
    actions: [
      link('Buttons and doors', 'inputs'),
      { label: test === 'lamps' ? 'End the lamp test' : 'Lamp test', does: { type: 'test', device: 'lamps' } },
      { label: test === 'bill' ? 'End the bill test' : 'Bill test', does: { type: 'test', device: 'bill' } },
      { label: 'Test ticket', does: { type: 'test', device: 'ticket' } },
      { label: 'Touch test', does: 'touch_test' },
      { label: 'Sound test', does: 'sound_test' },
      { label: 'Check the program', does: { type: 'check_program' } },
      BACK,
    ],
  };
}

export function inputsPage({ live }: Context): StaffPage {
  const rows = [
    ...BUTTONS.map((button) => [
      BUTTON_NAMES[button],
      live.stuckButtons.has(button) ? 'STUCK' : live.buttonsDown.has(button) ? 'DOWN' : 'up',
    ]),
    ...DOORS.map((door) => [`${spellOut(door)} door`, live.openDoors.has(door) ? 'OPEN' : 'shut']),
    ...STAFF_KEYS.map((key) => [`${spellOut(key)} key`, live.keys.has(key) ? 'TURNED' : 'off']),
  ];
  // Two columns, so that every input is in sight at once.
  const half = Math.ceil(rows.length / 2);
  const paired = rows.slice(0, half).map((row, index) => [...row, ...(rows[half + index] ?? ['', ''])]);
  return {
    title: 'Buttons and doors',
    blocks: [text('Press each button. Cash Out also leads back.'), table(['Input', 'State', 'Input', 'State'], paired)],
    actions: [link('Back', 'diagnostics')],
  };
}
