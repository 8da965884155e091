import { inset, type Rect } from '../stage/rect.ts';
import type { Pen } from './pen.ts';

/** The spots of each face, as places in a square of three by three. */
const SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function paintDie(pen: Pen, face: number, x: number, y: number, size: number, angle: number): void {
  const body = { x: -size / 2, y: -size / 2, w: size, h: size };
  pen.context.save();
  pen.context.translate(x, y);
  pen.context.rotate(angle);
  pen.box(body, ['#ffffff', '#9aa2c8'], size * 0.18);
  pen.box(inset(body, size * 0.04), ['#ff4a3a', '#c40008'], size * 0.15);
  for (const spot of SPOTS[face - 1]!) {
    pen.disc(((spot % 3) - 1) * size * 0.26, (Math.floor(spot / 3) - 1) * size * 0.26, size * 0.095, '#ffffff');
  }
  pen.context.restore();
}

/** Two dice side by side. `tumble` falls from 1 to 0 as they come to rest. */
export function paintDice(pen: Pen, dice: readonly number[], rect: Rect, tumble = 0): void {
  const size = Math.min(rect.h * 0.72, rect.w * 0.4);
  dice.forEach((face, index) => {
    const side = index === 0 ? -1 : 1;
    const shown = ((face - 1 + Math.ceil(tumble * 8) * (index === 0 ? 1 : 5)) % 6) + 1;
    const angle = side * (0.1 + tumble * tumble * 7);
    paintDie(pen, shown, rect.x + rect.w / 2 + side * size * 0.6, rect.y + rect.h / 2, size, angle);
  });
}
