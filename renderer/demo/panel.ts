import {
  type Button,
  BUTTON_NAMES,
  BUTTONS,
  DEFAULT_KEYS,
  DOORS,
  type Lamp,
  STAFF_KEYS,
} from '../../core/contract/deck.ts';
import { spellOut } from '../../core/contract/format.ts';
import type { BenchView, ScreenRequest } from '../../core/contract/screen.ts';
import type { ButtonStyle, Pen } from '../art/pen.ts';
import { COLOURS } from '../art/theme.ts';
import type { Scene } from '../scene.ts';
import { band, columns, FILL, grid, inset, type Rect, rows } from '../stage/rect.ts';
import { paintSlip } from './slip.ts';

const WIDTH = 320;
const BILLS = [1, 5, 10, 20, 50, 100];
const LAMP_ORDER: readonly Lamp[] = [
  ...BUTTONS.slice(0, 5),
  ...BUTTONS.slice(6),
  'deal_draw',
  'tower_service',
  'tower_alert',
];

type Key = readonly [label: string, run: () => void, style?: ButtonStyle];

function paintKeys(pen: Pen, rect: Rect, across: number, keys: readonly Key[]): void {
  grid(rect, keys.length, across, 4 * pen.u).forEach((place, index) => {
    const [label, run, style] = keys[index]!;
    pen.button(label, place, run, { tone: 'blue', size: 23, ...style });
  });
}

const paintHeading = (pen: Pen, rect: Rect, words: string): unknown =>
  pen.text(words, rect, { size: 20 * pen.u, fill: COLOURS.pale, align: 'left' });

/** Each lamp of the deck, with the key that presses its button. */
function paintLamps(pen: Pen, rect: Rect, lamps: BenchView['lamps']): void {
  const { u } = pen;
  const [first, second, third] = rows(rect, [FILL, FILL, FILL], 4 * u);
  const five = [FILL, FILL, FILL, FILL, FILL];
  const places = [first, second]
    .flatMap((row) => columns(row, five, 4 * u))
    .concat(columns(third, [FILL * 2, FILL, FILL], 4 * u));
  LAMP_ORDER.forEach((lamp, index) => {
    const [place, isTower, isLit] = [places[index]!, lamp.startsWith('tower'), lamps?.[lamp] ?? false];
    const key = isTower ? 'TOWER' : DEFAULT_KEYS[lamp as Button].replace(/^(Digit|Key)/, '');
    const name = isTower ? spellOut(lamp.replace('tower_', '')) : BUTTON_NAMES[lamp as Button];
    const fill = isLit ? COLOURS.ink : '#aab0d8';
    pen.box(
      place,
      !isLit ? '#2a2e48' : lamp === 'tower_alert' ? ['#ffb0a0', '#ff4030'] : ['#fffbd0', '#ffd83a'],
      6 * u,
    );
    pen.text(key.toUpperCase(), band(inset(place, 5 * u, 0), 0.06, 0.58), { size: 22 * u, font: 'Bold', fill });
    pen.text(name, band(inset(place, 2 * u), 0.58, 0.98), { size: 16 * u, fill });
  });
}

/** The hands of the demo: it works the simulated devices, and shows their lamps and their paper. */
export class DemoPanel {
  bench: BenchView | null = null;
  /** Until it is toggled, it is open only where the table would lose nothing by it. */
  private wanted: boolean | null = null;
  private showsFaults = false;
  private hasTrainer = false;
  private error = '';

  constructor(
    private readonly scene: Scene,
    private readonly setTrainer: (on: boolean) => void,
  ) {}

  private get isOpen(): boolean {
    const { w, h } = this.scene.stage.bounds;
    return this.bench !== null && (this.wanted ?? (w > h * 1.4 && innerHeight < screen.height));
  }

  toggle(): void {
    this.wanted = !this.isOpen;
  }

  /** The host is another, or the cabinet is. */
  reset(): void {
    this.bench = this.wanted = null;
    this.hasTrainer = false;
    this.error = '';
  }

  /** The room that is left for the table. */
  areaLeft(): Rect {
    const { bounds, unit } = this.scene.stage;
    if (!this.isOpen) return bounds;
    return { ...bounds, w: bounds.w - Math.round(WIDTH * unit) };
  }

  draw(): void {
    const { bench } = this;
    const { stage } = this.scene;
    if (!bench || !this.isOpen) return;
    const u = stage.unit;
    const { w } = this.areaLeft();
    const area = { ...stage.bounds, x: w, w: stage.bounds.w - w };
    const [tabs, , lamps, rest, answer] = rows(
      inset(area, 10 * u, 6 * u),
      [56 * u, 26 * u, 140 * u, FILL, 56 * u],
      4 * u,
    );
    const key = JSON.stringify([{ ...bench, lamps: null }, this.showsFaults, this.hasTrainer, this.error]);
    stage.draw('panel', area, key, (pen) => {
      pen.box(area, '#12141f');
      const tab = (label: string, showsFaults: boolean): Key => [
        label,
        () => (this.showsFaults = showsFaults),
        { tone: showsFaults === this.showsFaults ? 'yellow' : 'blue' },
      ];
      paintKeys(pen, tabs, 2, [tab('DEVICES', false), tab('FAULTS', true)]);
      paintHeading(pen, { ...lamps, y: lamps.y - 28 * u, h: 26 * u }, 'KEYBOARD AND LAMPS');
      if (this.showsFaults) this.paintFaults(pen, rest, bench);
      else this.paintDevices(pen, rest, bench);
      pen.paragraph(this.error, answer, { size: 19 * u, fill: COLOURS.warning }, 1.1);
    });
    stage.draw('lamps', lamps, JSON.stringify(bench.lamps), (pen, rect) => paintLamps(pen, rect, bench.lamps));
  }

  private paintDevices(pen: Pen, area: Rect, { keys, doors, slip, canLeave }: BenchView): void {
    const { u } = pen;
    const [heading, row] = [26 * u, 55 * u];
    const sizes = [heading, 2 * row + 4 * u, heading, row, row, row, heading, FILL, row] as const;
    const [billsTitle, bills, staffTitle, keyRow, doorRow, extras, slipTitle, paper, again] = rows(area, sizes, 4 * u);
    const onOff = (isOn: boolean | undefined, on: string, off: string): ButtonStyle =>
      isOn ? { tone: 'red', note: on } : { note: off };
    const toggleTrainer = (): void => this.setTrainer((this.hasTrainer = !this.hasTrainer));

    paintHeading(pen, billsTitle, 'INSERT A BILL');
    paintKeys(
      pen,
      bills,
      3,
      BILLS.map((bill) => [`$${bill}`, this.work(`insert ${bill}`), { tone: 'green', size: 30 }]),
    );
    paintHeading(pen, staffTitle, 'STAFF KEYS AND DOORS');
    paintKeys(
      pen,
      keyRow,
      2,
      STAFF_KEYS.map((key) => [
        `${spellOut(key)} key`,
        this.ask({ type: 'staff_key', key: keys?.[key] ? null : key }),
        onOff(keys?.[key], 'TURNED', 'OFF'),
      ]),
    );
    paintKeys(
      pen,
      doorRow,
      3,
      DOORS.map((door) => [
        spellOut(door),
        this.work(`door ${door} ${doors?.[door] ? 'close' : 'open'}`),
        onOff(doors?.[door], 'OPEN', 'SHUT'),
      ]),
    );
    paintKeys(pen, extras, canLeave ? 2 : 1, [
      ['Trainer', toggleTrainer, onOff(this.hasTrainer, 'ON', 'OFF')],
      ...(canLeave ? [['Other cabinets', this.ask({ type: 'choose', cabinet: null })] as const] : []),
    ]);
    paintHeading(pen, slipTitle, 'PRINTER');
    if (!slip)
      return pen.paragraph('Cash out, and the ticket shows here.', band(paper, 0, 0.3), {
        size: 20 * u,
        fill: '#7a80a8',
      });
    const sheet = { ...paper, h: Math.min(paper.h, 420 * u) };
    paintSlip(pen, sheet, slip);
    pen.touch('Slip', sheet, () => this.scene.open('slip'));
    if (slip.barcode) paintKeys(pen, again, 1, [['Insert this ticket', this.work('ticket'), { tone: 'green' }]]);
  }

  private paintFaults(pen: Pen, area: Rect, { faults, devices }: BenchView): void {
    const { u } = pen;
    const sizes = [26 * u, Math.ceil(faults.length / 2) * 62 * u, 58 * u, 26 * u, 58 * u, FILL] as const;
    const [faultsTitle, faultKeys, clear, restartTitle, restarts] = rows(area, sizes, 4 * u);
    paintHeading(pen, faultsTitle, devices[0] ? 'CAUSE A FAULT' : 'NO DEVICE IS SIMULATED');
    if (!devices[0]) return;
    paintKeys(
      pen,
      faultKeys,
      2,
      faults.map(({ name, active }) => [
        spellOut(name),
        this.work(`${active ? 'clear' : 'fault'} ${name}`),
        active ? { tone: 'red', note: 'ACTIVE' } : {},
      ]),
    );
    paintKeys(pen, clear, 1, [['Clear all', this.work('clear'), { tone: 'green' }]]);
    paintHeading(pen, restartTitle, 'CUT AND RESTORE THE POWER OF');
    paintKeys(
      pen,
      restarts,
      devices.length,
      devices.map((device) => [spellOut(device), this.work(`restart ${device}`)]),
    );
  }

  private work(action: string): () => void {
    return this.ask({ type: 'bench', action });
  }

  private ask(request: ScreenRequest): () => void {
    return () => {
      this.error = '';
      void this.scene.request(request).then((reply) => {
        if (!reply.ok) this.error = reply.error;
        this.scene.stage.invalidate();
      });
    };
  }
}
