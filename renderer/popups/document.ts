import type { StaffBlock } from '../../core/contract/staff.ts';
import type { Pen } from '../art/pen.ts';
import { COLOURS } from '../art/theme.ts';
import { columns, inset, type Rect } from '../stage/rect.ts';
import { paintRound, roundDetails, roundSummary } from './recalled-round.ts';

/** The least that is moved to the next page as a whole. */
interface Strip {
  readonly height: number;
  readonly paint: (rect: Rect) => void;
  /** Repeated at the top of each page that its table runs on to. */
  readonly head?: Strip;
  readonly startsTable?: true;
}

const TEXT_SIZE = 28;
const LEADING = 1.3;
const TONES = { plain: COLOURS.white, heading: COLOURS.yellow, warning: COLOURS.warning };
const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);

function textStrips(pen: Pen, width: number, { text, tone }: StaffBlock & { kind: 'text' }, size: number): Strip[] {
  const font = tone === 'plain' ? 'Plain' : 'Bold';
  return pen.wrap(text, width, size, font).map((line) => ({
    height: size * LEADING,
    paint: (rect) => pen.text(line, rect, { size, font, fill: TONES[tone], align: 'left' }),
  }));
}

/** Narrow columns get what they need. The widest share the rest, and wrap. */
function shareOut(wanted: readonly number[], width: number): number[] {
  if (sum(wanted) <= width) return wanted.map((one) => one + (width - sum(wanted)) / wanted.length);
  let cap = Math.max(...wanted);
  while (cap > 1 && sum(wanted.map((one) => Math.min(one, cap))) > width) cap *= 0.98;
  return wanted.map((one) => Math.min(one, cap));
}

function tableStrips(pen: Pen, width: number, { head, rows }: StaffBlock & { kind: 'table' }): Strip[] {
  const { u } = pen;
  const [pad, full] = [12 * u, (rows.length > 8 ? 24 : 28) * u];
  const natural = head.map((name, column) =>
    Math.max(pen.measure(name, full, 'Bold'), ...rows.map((row) => pen.measure(row[column] ?? '', full, 'Plain'))),
  );
  const scale = Math.min(1, Math.max(0.8, (width - (2 * pad + 4) * head.length) / sum(natural)));
  const size = Math.floor(full) * scale;
  const widths = shareOut(
    natural.map((one) => one * scale + 2 * pad + 2),
    width,
  );
  const isFigures = head.map(
    (_, column) => column > 0 && rows.every((row) => /^[-$\d.,%X! ]*$/.test(row[column] ?? '')),
  );

  const strip = (cells: readonly string[], ground: string, isHead: boolean): Strip => {
    const font = isHead ? 'Bold' : 'Plain';
    const wrapped = widths.map((one, column) => pen.wrap(cells[column] ?? '', one - 2 * pad, size, font));
    const lineH = size * LEADING;
    const margin = (rows.length > 8 ? 3 : 10) * u;
    const paint = (rect: Rect): void => {
      pen.box(rect, ground);
      columns(rect, widths).forEach((cell, column) => {
        const isMarked = / !$|^(DOWN|STUCK|OPEN|TURNED)$/.test(cells[column] ?? '');
        const fill = isHead ? COLOURS.yellow : isMarked ? COLOURS.warning : COLOURS.white;
        wrapped[column]!.forEach((line, index) => {
          const place = inset({ ...cell, y: cell.y + margin + index * lineH, h: lineH }, pad, 0);
          pen.text(line, place, { size, font, fill, align: isFigures[column] ? 'right' : 'left' });
        });
      });
    };
    return { height: Math.ceil(Math.max(...wrapped.map((lines) => lines.length)) * lineH + 2 * margin), paint };
  };
  const top = strip(head, '#1c2aa8', true);
  return rows.map((row, index) => ({
    ...strip(row, index % 2 ? '#ffffff14' : '#ffffff06', false),
    head: top,
    ...(index === 0 && { startsTable: true }),
  }));
}

function stripsOf(pen: Pen, area: Rect, block: StaffBlock, fourColours: boolean): Strip[] {
  const gap: Strip = { height: 14 * pen.u, paint() {} };
  switch (block.kind) {
    case 'text':
      return [...textStrips(pen, area.w, block, TEXT_SIZE * pen.u), gap];
    case 'table':
      return [...tableStrips(pen, area.w, block), gap];
    case 'round': {
      const { round } = block;
      const summary = roundSummary(round).flatMap((text) => textStrips(pen, area.w, text, 22 * pen.u));
      const height = area.h - Math.min(sum(summary.map((strip) => strip.height)), area.h * 0.25) - gap.height - 1;
      const details = roundDetails(round).flatMap((detail) => stripsOf(pen, area, detail, fourColours));
      return [{ height, paint: (rect) => paintRound(pen, rect, round, fourColours) }, gap, ...summary, ...details];
    }
  }
}

/** Paints one page of the blocks, or the last if there are fewer. Returns the number of pages. */
export function paintDocument(
  pen: Pen,
  area: Rect,
  blocks: readonly StaffBlock[],
  page: number,
  fourColours: boolean,
): number {
  const pages: Strip[][] = [[]];
  let used = 0;
  for (const strip of blocks.flatMap((block) => stripsOf(pen, area, block, fourColours))) {
    const isGap = strip.height < 15 * pen.u;
    const needed = strip.height + (strip.startsTable ? strip.head!.height : 0);
    const turnsPage = used > 0 && used + needed > area.h && !isGap;
    if (turnsPage) {
      pages.push([]);
      used = 0;
    }
    const added = strip.head && (turnsPage || strip.startsTable) ? [strip.head, strip] : [strip];
    pages.at(-1)!.push(...added);
    used += sum(added.map(({ height }) => height));
  }
  let { y } = area;
  for (const { height, paint } of pages[Math.min(page, pages.length - 1)]!) {
    paint({ ...area, y: Math.round(y), h: height });
    y += height;
  }
  return pages.length;
}
