import { formatDollars } from '../../core/contract/format.ts';
import type { StaffAction } from '../../core/contract/staff.ts';
import type { Pen } from '../art/pen.ts';
import { COLOURS } from '../art/theme.ts';
import { band, centred, columns, FILL, grid, inset, type Rect, rows } from '../stage/rect.ts';
import type { Entry } from './entry.ts';

interface Answers {
  readonly yes: () => void;
  readonly no: () => void;
}

function paintFrame(pen: Pen, area: Rect, height: number, title: string): Rect {
  const { u } = pen;
  const rect = centred(area, Math.min(area.w - 30 * u, 900 * u), height * u);
  const [top, rest] = rows(inset(rect, 28 * u, 22 * u), [56 * u, FILL], 10 * u);
  pen.box(area, '#000014c0');
  pen.panel(rect, [COLOURS.ground, COLOURS.deep]);
  pen.text(title, top, { size: 40 * u, font: 'Bold', fill: COLOURS.yellow });
  return rest;
}

function paintDigits(pen: Pen, rect: Rect, entry: Entry): void {
  const { mask, digits, cursor, isAmount } = entry;
  const widths = [...mask].map((sign) => FILL * (sign === '#' || sign === '$' ? 1 : 0.45));
  const cells = columns(centred(rect, Math.min(rect.w - 20 * pen.u, mask.length * 46 * pen.u), rect.h), widths);
  const firstFigure = Math.min(
    digits.findIndex((digit) => digit !== '0') >>> 0,
    digits.length - (mask[0] === '$' ? 3 : 1),
  );
  pen.box(rect, '#000008', 8 * pen.u);
  let index = 0;
  [...mask].forEach((sign, at) => {
    const fill =
      isAmount && sign !== '$' && index < firstFigure + (sign === '#' ? 0 : 1) && sign !== '.'
        ? '#4a5090'
        : COLOURS.white;
    if (sign === '#' && index === cursor) pen.box(band(cells[at]!, 0.84, 0.92), COLOURS.yellow);
    pen.text(sign === '#' ? digits[index++]! : sign, cells[at]!, { size: 56 * pen.u, font: 'Bold', fill });
  });
}

export function paintKeypad(
  pen: Pen,
  area: Rect,
  label: string,
  entry: Entry,
  error: string,
  { yes, no }: Answers,
): void {
  const { u } = pen;
  const [figure, note, keys, ends] = rows(paintFrame(pen, area, 760, label), [88 * u, 40 * u, FILL, 76 * u], 10 * u);
  paintDigits(pen, figure, entry);
  const help = 'Hold 1, 2: move   ·   Hold 3, 4: digit down, up   ·   Hold 5: OK   ·   Cash Out: cancel';
  pen.text(error || help, note, { size: 24 * u, font: 'Plain', fill: error ? COLOURS.warning : COLOURS.pale });
  const labels = [...'123456789', 'CLEAR', '0', 'ERASE'];
  grid(centred(keys, 560 * u, keys.h), labels.length, 3, 10 * u).forEach((rect, index) => {
    const key = labels[index]!;
    const run = (): void => (key === 'CLEAR' ? entry.clear() : key === 'ERASE' ? entry.erase() : entry.type(key));
    pen.button(key, rect, run, key.length > 1 ? { tone: 'blue' } : { size: 44 });
  });
  const [cancel, ok] = columns(ends, [FILL, FILL], 20 * u);
  pen.button('Cancel', cancel, no, { tone: 'red' });
  pen.button('OK', ok, yes, { tone: 'green' });
}

/** It repeats what was entered, so that staff say yes to the very figures that will be sent. */
export function paintConfirmation(
  pen: Pen,
  area: Rect,
  action: StaffAction,
  values: Record<string, unknown>,
  { yes, no }: Answers,
): void {
  const { u } = pen;
  const entered = (action.questions ?? []).map(({ field, label, format }) =>
    format === 'money' ? `${label}: ${formatDollars(values[field] as number)}.` : `${label}: ${String(values[field])}.`,
  );
  const [words, ends] = rows(paintFrame(pen, area, 460, action.label), [FILL, 84 * u], 16 * u);
  pen.paragraph([...entered, action.confirm].join(' '), words, { size: 34 * u });
  const [left, right] = columns(ends, [FILL, FILL], 24 * u);
  pen.button('No', left, no, { tone: 'red' });
  pen.button('Yes', right, yes, { tone: 'green' });
}

/** Each touch leaves a cross where the screen felt it, among marks to aim at. */
export function paintTouchTest(pen: Pen, area: Rect, touches: [number, number][], end: () => void): void {
  const { u } = pen;
  const cross = (x: number, y: number, reach: number, colour: string): void => {
    pen.box({ x: x - reach, y: y - u, w: 2 * reach, h: 2 * u }, colour);
    pen.box({ x: x - u, y: y - reach, w: 2 * u, h: 2 * reach }, colour);
  };
  pen.box(area, COLOURS.night);
  pen.touch('', area, (x, y) => touches.splice(0, touches.push([x, y]) - 50));
  for (const across of [0.04, 0.5, 0.96]) {
    for (const down of [0.04, 0.5, 0.96]) cross(area.x + area.w * across, area.y + area.h * down, 30 * u, COLOURS.pale);
  }
  for (const [x, y] of touches) cross(x, y, 18 * u, COLOURS.green);
  const last = touches.at(-1)?.map(Math.round).join(', ');
  pen.text('Touch each mark. The green cross should land on it.', inset(band(area, 0.2, 0.26), 20 * u, 0), {
    size: 34 * u,
    font: 'Plain',
  });
  if (last)
    pen.text(`Last touch: ${last}`, band(area, 0.27, 0.33), { size: 30 * u, font: 'Plain', fill: COLOURS.green });
  pen.button('End the test', centred(band(area, 0.66, 0.8), 280 * u, 76 * u), end);
}
