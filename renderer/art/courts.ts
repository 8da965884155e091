import type { Rect } from '../stage/rect.ts';
import { paintSuit, type Suit } from './suits.ts';

/** A figure is drawn in 100 by 75, down to its waist, and then again upside down. */
type Ink = 'robe' | 'trim' | 'gold' | 'skin' | 'hair' | 'white' | 'steel' | 'dark' | 'red' | 'green';
/** A shape with an outline, a shape without one, or a line. */
type Stroke = readonly [how: 'shape' | 'patch' | 'line', ink: Ink, path: string];

const dots = (radius: number, ...at: number[]): string =>
  at
    .map((value, index) =>
      index % 2
        ? `${value}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`
        : `M${value - radius} `,
    )
    .join('');
const lozenges = (...at: number[]): string =>
  at.map((value, index) => (index % 2 ? `${value - 3}l2.2 3l-2.2 3l-2.2-3Z` : `M${value} `)).join('');

const BODY: Stroke[] = [
  ['shape', 'robe', 'M2 76C4 60 16 52 32 48L44 44H66L78 48C90 52 97 62 98 76Z'],
  ['shape', 'trim', 'M2 76C3 66 8 59 16 55C22 60 24 68 24 76ZM98 76C97 66 94 60 88 54C82 60 80 68 80 76Z'],
  ['line', 'gold', 'M7 74C8 68 11 63 15 60M13 75C13 70 15 66 18 64M93 74C92 68 90 63 88 60M87 75C87 71 86 67 85 65'],
  ['shape', 'gold', 'M42 46H68L62 76H46Z'],
  ['patch', 'trim', lozenges(51, 62, 58, 62, 54.5, 67, 51, 72, 58, 72, 54.5, 57)],
  ['patch', 'gold', lozenges(28, 57, 29, 65, 30, 72, 78, 56, 76, 64, 74, 72)],
];
const ERMINE: Stroke[] = [
  [
    'shape',
    'white',
    'M33 48L43 44C43 56 46 66 48 76H38C37 66 33 58 33 48ZM77 48L67 44C67 56 63 66 61 76H70C72 66 77 58 77 48Z',
  ],
  [
    'patch',
    'dark',
    'M38 51l1.2 4h-2.4ZM40 60l1.2 4h-2.4ZM42.5 69l1.2 4h-2.4ZM72 51l1.2 4h-2.4ZM69.5 60l1.2 4h-2.4ZM66.5 69l1.2 4h-2.4Z',
  ],
];
const FACE: Stroke[] = [
  ['shape', 'skin', 'M50 38H60V47Q55 51 50 47Z'],
  ['shape', 'skin', 'M44 18H66V29C66 37 61 43 55 43C49 43 44 37 44 29Z'],
  ['shape', 'white', 'M46.5 27Q49.5 24.4 52.5 27Q49.5 28.8 46.5 27ZM57.5 27Q60.5 24.4 63.5 27Q60.5 28.8 57.5 27Z'],
  ['patch', 'dark', dots(1.25, 48.9, 26.7, 59.9, 26.7)],
  ['line', 'dark', 'M46 24Q49.5 21.8 53 23.6M57 23.6Q60.5 21.8 64 24M54.4 25.5L52.8 32.6Q54.5 34 56.4 32.8'],
  ['patch', 'red', 'M51.2 37Q53.5 35.4 55 36.2Q56.5 35.4 58.8 37Q55 40 51.2 37Z'],
];
const hand = (x: number, y: number): Stroke[] => [
  ['shape', 'skin', `M${x - 4} ${y}q4-2.5 8 0q1.5 4 0 8q-4 2-8 0q-1.5-4 0-8Z`],
  ['line', 'dark', `M${x - 4} ${y + 2.5}h5m-5 3h5`],
];

const FIGURES: Record<string, Stroke[]> = {
  K: [
    ...BODY,
    ...ERMINE,
    ['shape', 'hair', 'M43 17C38 24 40 31 36 37C33 43 40 47 45 43H65C70 47 77 43 74 37C70 31 72 24 67 17Z'],
    ['line', 'dark', 'M42.5 24C41 30 42 34 39 39q0 3 3 2M67.5 24C69 30 68 34 71 39q0 3-3 2'],
    ...FACE,
    ['shape', 'hair', 'M44 30C44 44 48 51 55 55C62 51 66 44 66 30C64 36 61 40 55 40.5C49 40 46 36 44 30Z'],
    ['line', 'dark', 'M49 41q0 5 3 8M55 43v9M61 41q0 5-3 8'],
    ['shape', 'hair', 'M55 34C51 33 49 37 46 36C48 40 53 37 55 35.6C57 37 62 40 64 36C61 37 59 33 55 34Z'],
    ['shape', 'robe', 'M42 14C42 2 68 2 68 14Z'],
    ['shape', 'gold', 'M42 16L37 5L44.5 10.5L46.5 3.5L51.5 10L55 2.5L58.5 10L63.5 3.5L65.5 10.5L73 5L68 16Z'],
    [
      'shape',
      'gold',
      `M42 15Q55 13 68 15L67.5 20Q55 18 42.5 20Z${dots(1.5, 37, 4.5, 46.5, 3.2, 55, 2.4, 63.5, 3.2, 73, 4.5)}`,
    ],
    ['patch', 'red', dots(1.4, 46.5, 17, 55, 16.4, 63.5, 17)],
    ['shape', 'steel', 'M90 2L93 8V50H87V8Z'],
    ['line', 'dark', 'M90 9V48'],
    ['shape', 'gold', `M82 49H98V53H92V65H88V53H82Z${dots(2.6, 90, 67)}`],
    ...hand(90, 55),
  ],
  Q: [
    ['shape', 'trim', 'M43 14C34 22 35 38 29 52H81C75 38 76 22 67 14Z'],
    ['line', 'gold', 'M39 24C37 32 37 40 33.5 48M71 24C73 32 73 40 76.5 48'],
    ...BODY,
    ['shape', 'skin', 'M43 45H67C65 53 60 56 55 56C50 56 45 53 43 45Z'],
    ['shape', 'white', 'M35 47L43 44C45 53 50 56 55 56C60 56 65 53 67 44L75 47C72 57 64 62 55 62C46 62 38 57 35 47Z'],
    ['patch', 'red', dots(1.2, 40.5, 49.5, 44, 54.5, 49, 57.8, 55, 59, 61, 57.8, 66, 54.5, 69.5, 49.5)],
    ['shape', 'hair', 'M45 16C38 22 42 30 39 36C37 42 43 47 49 44H61C67 47 73 42 71 36C68 30 72 22 65 16Z'],
    ...FACE,
    ['patch', 'red', dots(0.9, 44.3, 35.5, 65.7, 35.5)],
    ['shape', 'hair', 'M55 17C53 21 48 21 44 27C42 21 44 16 47 15H63C66 16 68 21 66 27C62 21 57 21 55 17Z'],
    ['shape', 'white', dots(1.1, 49.5, 48.5, 52, 50.4, 55, 51.2, 58, 50.4, 60.5, 48.5)],
    ['shape', 'gold', 'M44 17L40.5 7Q46 13 48 5.5Q52 12 55 3.5Q58 12 62 5.5Q64 13 69.5 7L66 17Q55 14 44 17Z'],
    ['shape', 'white', dots(1.6, 40.5, 6, 48, 4.5, 55, 2.8, 62, 4.5, 69.5, 6)],
    ['patch', 'red', dots(1.4, 48, 13, 55, 12, 62, 13)],
    ['shape', 'green', 'M88 36H89.5V68H88ZM89 50Q90 43 97 42Q96 49 89 50ZM88 46Q87 41 81 40Q82 46 88 46Z'],
    ['shape', 'red', dots(3.6, 89, 25.5, 93.7, 29, 92, 34.3, 86, 34.3, 84.3, 29)],
    ['shape', 'gold', dots(2.6, 89, 30.4)],
    ...hand(89, 56),
  ],
  J: [
    ...BODY,
    ['shape', 'trim', 'M33 48L43 44L48 76H39ZM77 48L67 44L61 76H70Z'],
    ['patch', 'gold', dots(1.5, 39.5, 53, 41, 61, 42.6, 69, 70.5, 53, 68.6, 61, 66.8, 69)],
    ['shape', 'hair', 'M43 17C39 24 41 31 38 36C36 42 43 45 47 41H63C67 45 74 42 72 36C69 31 71 24 67 17Z'],
    ['line', 'dark', 'M42.5 24C42 30 43 33 41 37q0 3 3 2M67.5 24C68 30 67 33 69 37q0 3-3 2'],
    ...FACE,
    ['shape', 'white', 'M41 45L49 43L55 49L61 43L69 45L64 54L55 49.5L46 54Z'],
    ['line', 'dark', 'M54.5 34.7Q51 34 49 36M55.5 34.7Q59 34 61 36'],
    ['shape', 'white', 'M63 13C65 4 72 0 82 2C80 9 74 14 63 15Z'],
    ['line', 'dark', 'M65 13Q71 6 80 3'],
    ['shape', 'robe', 'M42 17C33 13 37 5 50 4.5C62 3.5 72 9 68 17Z'],
    ['shape', 'gold', 'M41.5 15.5Q55 12 68.5 15.5L67.5 20.5Q55 17 42.5 20.5Z'],
    ['patch', 'trim', dots(1.3, 46, 17.2, 52, 16.3, 58, 16.3, 64, 17.2)],
    ['shape', 'gold', 'M88.5 14H91.5V76H88.5Z'],
    ['shape', 'steel', 'M90 1L93 10L91.5 16L98 20L91.5 24V27H88.5V24Q84 24 82 30Q76 21 82 12Q84 17 88.5 17L87 10Z'],
    ...hand(90, 55),
  ],
  JK: [
    ...BODY,
    ...FACE,
    ['shape', 'white', 'M49 35.5Q55 38 61 35.5Q55 43.5 49 35.5Z'],
    ['shape', 'red', 'M47 44L33 54L44 53L44 62L51 54L55 64L59 54L66 62L66 53L77 54L63 44Q55 50 47 44Z'],
    ['shape', 'green', 'M55 18C50 5 36 3 30 20C35 15 41 17 43 24Z'],
    ['shape', 'trim', 'M55 18C60 5 76 3 84 20C77 15 69 17 67 24Z'],
    ['shape', 'red', 'M47 18C47 8 54 1 67 3C61 6 62 12 63 18Z'],
    [
      'shape',
      'gold',
      `M43 18Q55 14 67 18V22Q55 18 43 22Z${dots(2.3, 30, 22, 84, 22, 69, 3.6, 33, 55, 44, 63, 55, 65, 66, 63, 77, 55)}`,
    ],
  ],
};

const INKS = {
  gold: '#f6c21c',
  skin: '#ffe3c2',
  white: '#ffffff',
  steel: '#cfdcec',
  dark: '#171a4a',
  red: '#d8141c',
  green: '#1c9a48',
};
const BLUE = '#1d43b8';
const HAIR: Record<string, string> = { K: '#e9e9f2', Q: '#f0a828', J: '#b9692a', JK: '#b9692a' };

const paths = new Map<string, Path2D>();
const pathOf = (text: string): Path2D => paths.get(text) ?? paths.set(text, new Path2D(text)).get(text)!;

/** Paints a double-ended king, queen, jack or joker to fill the rect. */
export function paintCourt(
  context: OffscreenCanvasRenderingContext2D,
  rank: string,
  suit: Suit | null,
  rect: Rect,
): void {
  const isRed = suit === 'h' || suit === 'd';
  const inks = { ...INKS, hair: HAIR[rank]!, robe: isRed ? INKS.red : BLUE, trim: isRed ? BLUE : INKS.red };
  for (const turn of [1, -1]) {
    context.save();
    context.translate(rect.x + rect.w / 2, rect.y + rect.h / 2);
    context.scale((turn * rect.w) / 100, (turn * rect.h) / 154);
    context.translate(-50, -75.5);
    context.lineJoin = context.lineCap = 'round';
    for (const [how, ink, path] of FIGURES[rank]!) {
      context.fillStyle = inks[ink];
      context.strokeStyle = how === 'line' ? inks[ink] : inks.dark;
      context.lineWidth = how === 'line' && ink === 'gold' ? 1.3 : 0.7;
      if (how !== 'line') context.fill(pathOf(path));
      if (how !== 'patch') context.stroke(pathOf(path));
    }
    // The belt hides the seam between the halves.
    context.fillStyle = inks.dark;
    context.fillRect(0, 72, 100, 4);
    context.fillStyle = inks.gold;
    if (turn < 0) for (let x = 8; x < 100; x += 12) paintSuit(context, suit ?? 'd', x, 75.5, 5.4);
    context.restore();
  }
}
