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

/** Gauss-Jordan elimination with partial pivoting. Each row ends with its right-hand side, and is overwritten. */
export function solveLinear(rows: Float64Array[]): Float64Array {
  const size = rows.length;
  for (let column = 0; column < size; column++) {
    let largest = column;
    for (let row = column + 1; row < size; row++) {
      if (Math.abs(rows[row]![column]!) > Math.abs(rows[largest]![column]!)) largest = row;
    }
    const pivot = rows[largest]!;
    rows[largest] = rows[column]!;
    rows[column] = pivot;
    for (const row of rows) {
      if (row !== pivot && row[column] !== 0) addScaled(row, -row[column]! / pivot[column]!, pivot);
    }
  }
  return Float64Array.from(rows, (row, index) => row[size]! / row[index]!);
}
