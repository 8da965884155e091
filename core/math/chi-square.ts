export interface Fit {
  readonly statistic: number;
  readonly degreesOfFreedom: number;
  /** The chance that a fair source fits this badly, or worse. */
  readonly pValue: number;
}

/** The upper tail of the chi-square distribution. For whole degrees of freedom it is a finite sum. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  if (statistic <= 0) return 1;
  if (statistic === Infinity) return 0;
  const half = statistic / 2;
  const isOdd = degreesOfFreedom % 2 === 1;
  // Each term is e^-half * half^power / power!, kept as a logarithm so that large tables do not overflow.
  let logTerm = -half + (isOdd ? Math.log(2 * Math.sqrt(half / Math.PI)) : 0);
  let tail = isOdd ? erfc(Math.sqrt(half)) : 0;
  for (let power = isOdd ? 0.5 : 0; power < degreesOfFreedom / 2; power++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log(half / (power + 1));
  }
  return Math.min(1, tail);
}

/** By Taylor's series near zero, and by Laplace's continued fraction beyond. */
function erfc(x: number): number {
  const TERMS = 100;
  if (x < 2) {
    let [sum, term] = [0, x];
    for (let n = 0; n < TERMS; n++) [sum, term] = [sum + term / (2 * n + 1), (-term * x * x) / (n + 1)];
    return 1 - (2 * sum) / Math.sqrt(Math.PI);
  }
  let fraction = x;
  for (let n = TERMS; n > 0; n--) fraction = x + n / 2 / fraction;
  return Math.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
}

/** Pearson's test of counts against weights. A count in a cell of weight 0 is impossible, and fails outright. */
export function fitCounts(counts: Float64Array, weightOf: (cell: number) => number): Fit {
  const weights = counts.map((_, cell) => weightOf(cell));
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  const scale = sum(counts) / sum(weights);
  const statistic = sum(
    counts.map((count, cell) => (count - weights[cell]! * scale) ** 2 / (weights[cell]! * scale) || 0),
  );
  const degreesOfFreedom = weights.filter(Boolean).length - 1;
  return { statistic, degreesOfFreedom, pValue: chiSquareTail(statistic, degreesOfFreedom) };
}
