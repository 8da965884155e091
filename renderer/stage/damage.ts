import { type Rect, union } from './rect.ts';

/** Two regions are drawn as one if that adds no more than this share to their area. */
const SLACK = 0.25;

const areaOf = ({ w, h }: Rect): number => w * h;

/** The regions in which two frames differ: those of the leaves that have come, gone or changed. */
export function damageBetween(before: ReadonlySet<Rect>, now: ReadonlySet<Rect>): Rect[] {
  const regions: Rect[] = [];
  const add = (rect: Rect): void => {
    if (areaOf(rect) === 0) return;
    const at = regions.findLastIndex((one) => areaOf(union(one, rect)) <= (areaOf(one) + areaOf(rect)) * (1 + SLACK));
    if (at < 0) regions.push(rect);
    else add(union(regions.splice(at, 1)[0]!, rect));
  };
  for (const rect of now) if (!before.has(rect)) add(rect);
  for (const rect of before) if (!now.has(rect)) add(rect);
  return regions;
}
