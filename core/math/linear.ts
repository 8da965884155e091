/** Multiplies `a` with the entries of `b` that begin at `at`. */
export function dot(a: Float64Array, b: Float64Array, at: number = 0): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[at + index]!;
  return sum;
}

/** Adds `factor` times `from` to the entries of `to` that begin at `at`. */
export function addScaled(to: Float64Array, factor: number, from: Float64Array, at: number = 0): void {
  for (let index = 0; index < from.length; index++) to[at + index]! += factor * from[index]!;
}
