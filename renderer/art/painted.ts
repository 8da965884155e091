import { ImageSource } from 'pixi.js';

/** Paints once, into pixels that no reset of the graphics card can take. */
export function paintedSource(
  w: number,
  h: number,
  paint: (context: OffscreenCanvasRenderingContext2D) => void,
): ImageSource {
  const canvas = new OffscreenCanvas(w, h);
  paint(canvas.getContext('2d', { willReadFrequently: true })!);
  const resource = canvas.transferToImageBitmap();
  const source = new ImageSource({ resource });
  // Its memory goes at once, and not when the collector comes by.
  return source.once('destroy', () => resource.close());
}
