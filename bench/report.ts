/** The value below which the given share of the samples lies. */
export function quantile(samples, share) {
  const sorted = Float64Array.from(samples).sort();
  return sorted[Math.min(sorted.length - 1, Math.ceil(share * sorted.length) - 1)];
}

/** Prints one figure beside the most that it should be. */
export function report(name, value, limit, unit, detail = '') {
  const verdict = value <= limit ? 'met' : 'MISSED';
  console.log(`${name}: ${Number(value.toPrecision(3))} ${unit} (at most ${limit}: ${verdict}) ${detail}`.trimEnd());
}
