import type { BenchView } from '../../core/contract/screen.ts';
import type { Pen } from '../art/pen.ts';
import { COLOURS } from '../art/theme.ts';
import { columns, equal, FILL, inset, type Rect, rows } from '../stage/rect.ts';

/** Interleaved 2 of 5: the five widths of each digit. The first of a pair is in the bars, the second in the spaces. */
const WIDTHS = ['11331', '31113', '13113', '33111', '11313', '31311', '13311', '11133', '31131', '13131'];

function paintBarcode(pen: Pen, rect: Rect, number: string): void {
  const pairs = (number.match(/\d\d/g) ?? []).flatMap(([bars, spaces]) =>
    [...WIDTHS[Number(bars)]!].flatMap((bar, index) => [bar, WIDTHS[Number(spaces)]![index]]),
  );
  const widths = [...'1111', ...pairs, ...'311'].map((width) => Number(width) * FILL);
  columns(rect, widths).forEach((stripe, index) => index % 2 === 0 && pen.box(stripe, COLOURS.ink));
}

/** What the simulated printer last gave out. */
export function paintSlip(pen: Pen, rect: Rect, { lines, barcode }: NonNullable<BenchView['slip']>): void {
  const printed = lines.map((line) => line.trim()).filter(Boolean);
  const [words, code] = rows(
    inset(rect, rect.w * 0.05, rect.h * 0.03),
    [FILL, barcode ? rect.h * 0.12 : 0],
    rect.h * 0.02,
  );
  pen.box(rect, '#fbf8ee', 3 * pen.u);
  rows(words, equal(printed.length)).forEach((place, index) => {
    const [left = '', right] = printed[index]!.split(/\s{2,}(?=\S+(?: \S+)*$)/);
    const style = { size: Math.min(place.h * 0.92, rect.w / 18), font: 'Plain', fill: COLOURS.ink } as const;
    pen.text(left, place, { ...style, align: right ? 'left' : 'center' });
    if (right) pen.text(right, place, { ...style, align: 'right' });
  });
  if (barcode) paintBarcode(pen, code, barcode);
}
