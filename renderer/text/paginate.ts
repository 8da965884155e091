import type { StaffBlock } from '../../core/contract/staff.ts';
import type { Rect } from '../stage/rect.ts';
import { heightOf, type Paper, type Print, type Strip, stripsOf } from './strips.ts';

/** On an upright screen the type grows by the first of these that needs no more pages. */
const ZOOMS = [1.6, 1.4, 1.2];
/** The most that the rows of a table are made taller, to fill a page. */
const STRETCH = { upright: 2.4, wide: 1.2 };

function breakPages(blocks: readonly StaffBlock[], paper: Paper): Strip[][] {
  const pages: Strip[][] = [[]];
  for (const strip of blocks.flatMap((block) => stripsOf(block, paper))) {
    const used = heightOf(pages.at(-1)!);
    const needed = strip.height + (strip.startsTable ? strip.head!.height : 0);
    const turnsPage = used > 0 && used + needed > paper.area.h && strip.print !== undefined;
    if (turnsPage) pages.push([]);
    pages.at(-1)!.push(...(strip.head && (turnsPage || strip.startsTable) ? [strip.head, strip] : [strip]));
  }
  return pages;
}

function printPage(strips: readonly Strip[], area: Rect, mostStretch: number): Required<Print> {
  const rowsH = heightOf(strips.filter(({ head }) => head));
  const stretch = Math.min(mostStretch, 1 + Math.max(0, area.h - heightOf(strips)) / (rowsH || 1));
  let { y } = area;
  const prints = strips.map(({ height, head, print }) => {
    const top = Math.round(y);
    y += head ? height * stretch : height;
    return print?.({ ...area, y: top, h: Math.round(y) - top }) ?? {};
  });
  return {
    boxes: prints.flatMap(({ boxes }) => boxes ?? []),
    labels: prints.flatMap(({ labels }) => labels ?? []),
    rounds: prints.flatMap(({ rounds }) => rounds ?? []),
  };
}

/** Sets the blocks as pages of that area. There is always one. */
export function paginate({
  blocks,
  area,
  u,
  isUpright,
}: {
  blocks: readonly StaffBlock[];
  area: Rect;
  u: number;
  isUpright: boolean;
}): Required<Print>[] {
  let pages = breakPages(blocks, { area, u, zoom: 1 });
  for (const zoom of isUpright ? ZOOMS : []) {
    const larger = breakPages(blocks, { area, u, zoom });
    if (larger.length > pages.length) continue;
    pages = larger;
    break;
  }
  return pages.map((strips) => printPage(strips, area, STRETCH[isUpright ? 'upright' : 'wide']));
}
