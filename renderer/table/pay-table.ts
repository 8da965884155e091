import type { Category, Line, PayRow, TableView } from '../../core/contract/view.ts';
import type { Pen } from '../art/pen.ts';
import { CATEGORY_COLOURS, COLOURS } from '../art/theme.ts';
import { capitals } from '../words.ts';
import { columns, equal, FILL, inset, type Rect, rows, snap } from '../stage/rect.ts';

export type Wins = ReadonlyMap<Category, { readonly count: number; readonly credits: number }>;

export interface PayTableFace {
  readonly table: TableView;
  /** The red column. */
  readonly coins: number;
  /** The rows to light. */
  readonly wins: Wins;
  /** Given, the table has columns for the count and the pay of each category. */
  readonly tally: ((credits: number) => string) | null;
}

export function winsOf(lines: readonly Pick<Line, 'category' | 'win'>[]): Wins {
  const wins = new Map<Category, { count: number; credits: number }>();
  for (const { category, win } of lines) {
    const before = category && wins.get(category);
    if (category) wins.set(category, { count: (before?.count ?? 0) + 1, credits: (before?.credits ?? 0) + win });
  }
  return wins;
}

function paintLeader({ context }: Pen, from: number, to: number, y: number, size: number): void {
  const [step, dot] = [Math.max(4, Math.round(size * 0.3)), Math.max(1, Math.round(size * 0.1))];
  for (let x = Math.floor(to) - dot; x > from; x -= step) context.fillRect(x, Math.round(y) - dot, dot, dot);
}

function paintPart(pen: Pen, area: Rect, part: readonly PayRow[], rowCount: number, face: PayTableFace): void {
  const { coins, wins, tally } = face;
  const rect = snap(area);
  const rule = Math.max(1, Math.round(2 * pen.u));
  const hasAwards = part[0]!.award !== null;
  const extras = hasAwards ? ['NEXT X'] : tally ? ['HANDS', 'PAID'] : [];
  const isRoomy = rect.w > 900 * pen.u;
  const shares = [isRoomy ? 2.3 : 3.5, ...[0.9, 0.9, 0.9, 1, 1.05].map((share) => (isRoomy ? 1 : share))];
  const widths = [...shares, ...(hasAwards ? [1.05] : tally ? [1, 1.6] : [])].map((share) => share * FILL);
  const inner = inset(rect, rule * 2);
  const cells = columns(inner, widths).map(snap);
  const [head, ...lines] = rows(inner, [extras[0] ? FILL * 0.8 : 0, ...equal(rowCount)]);
  const size = Math.min(lines[0]!.h * 0.92, cells[0]!.w / 7.6, cells[5]!.w / 2.2, 44 * pen.u);
  const pad = Math.min(size * 0.4, cells[1]!.w * 0.09);
  const font = cells[0]!.w > size * 12 ? 'Bold' : 'Narrow';
  const cellOf = (line: Rect, column: number): Rect => inset({ ...cells[column]!, y: line.y, h: line.h }, pad, 0);

  pen.box(rect, COLOURS.deep);
  if (cells[coins] && coins > 0) pen.box({ ...cells[coins], w: cells[coins].w + rule }, COLOURS.red);
  if (extras[0]) {
    const style = { size: size * 0.75, fill: COLOURS.white };
    pen.text('COINS', cellOf(head, 0), { ...style, align: 'right' });
    ['1', '2', '3', '4', '5', ...extras].forEach((word, index) => pen.text(word, cellOf(head, index + 1), style));
    pen.box(snap({ ...head, y: head.y + head.h - 1, h: rule / 2 }), COLOURS.yellow);
  }
  part.forEach(({ category, name, pays, award }, index) => {
    const [line, won] = [lines[index]!, wins.get(category)];
    const fill = won ? COLOURS.deep : COLOURS.yellow;
    if (won) pen.box(snap(inset(line, 0, 0.5)), tally ? CATEGORY_COLOURS[category] : COLOURS.white);
    if (won && coins > 0)
      pen.box(snap({ x: cells[coins]!.x, y: line.y, w: cells[coins]!.w + rule, h: line.h }), COLOURS.red);
    const nameCell = cellOf(line, 0);
    const words = capitals(name);
    const width = pen.text(words, nameCell, { size, font, fill, align: 'left' });
    paintLeader(pen, nameCell.x + width + pad / 2, nameCell.x + nameCell.w, line.y + line.h / 2 + size * 0.35, size);
    pays.forEach((pay, coin) => {
      const ink = won && coin + 1 === coins ? COLOURS.white : fill;
      pen.text(String(pay), cellOf(line, coin + 1), { size, font, fill: ink, align: 'right' });
    });
    if (hasAwards) pen.text(`${award}X`, cellOf(line, 6), { size, font, fill: won ? fill : COLOURS.green });
    else if (tally && won) {
      pen.text(String(won.count), cellOf(line, 6), { size, font, fill });
      pen.text(tally(won.credits), cellOf(line, 7), { size, font, fill, align: 'right' });
    } else if (tally)
      pen.disc(cells[6]!.x + cells[6]!.w / 2, line.y + line.h / 2, size * 0.2, CATEGORY_COLOURS[category]);
  });
  for (const cell of cells.slice(1)) pen.box({ ...cell, x: cell.x - Math.floor(rule / 2), w: rule }, COLOURS.yellow);
  pen.border(rect, COLOURS.yellow, rule * 1.5);
}

export function paintPayTable(pen: Pen, rect: Rect, parts: 1 | 2, face: PayTableFace): void {
  const perPart = Math.ceil(face.table.rows.length / parts);
  columns(rect, equal(parts), 8 * pen.u).forEach((area, index) =>
    paintPart(pen, area, face.table.rows.slice(index * perPart, (index + 1) * perPart), perPart, face),
  );
}
