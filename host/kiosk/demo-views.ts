import type { Config } from '../../config/load.ts';
import { shippedTables } from '../../config/offer.ts';
import type { BenchView, CabinetChoice, Printed } from '../../core/contract/screen.ts';
import { editionsOf } from '../../core/game/catalog.ts';
import { CABINET_NAMES, GAMES } from '../../core/game/names.ts';
import { BENCH_FAULT_NAMES, BENCH_FAULTS } from '../../hardware/bench-actions.ts';
import type { Bench } from '../../hardware/bench.ts';

export const cabinetChoicesOf = (config: Config): CabinetChoice[] =>
  config.casino_tables.map(({ id, video_poker: { cabinet: kind } }) => {
    const rules = editionsOf(shippedTables().catalog, { cabinet: kind }).map((edition) => edition.rules);
    return {
      ...{ id, kind, title: CABINET_NAMES[kind] },
      games: [...new Set(rules.map(({ game }) => GAMES[game].name))],
      hands: [...new Set(rules.map(({ hands }) => hands))],
    };
  });

export function benchViewOf(bench: Bench, canLeave: boolean, earlierSlip: Printed | null): BenchView {
  const { devices, lamps, doors, keys, faults, lastSlip } = bench.snapshot();
  const possible = BENCH_FAULT_NAMES.filter((name) => devices.includes(BENCH_FAULTS[name][0]));
  return {
    ...{ devices, lamps, doors, keys, canLeave },
    faults: possible.map((name) => ({ name, active: faults.includes(name) })),
    slip: lastSlip ? { lines: lastSlip.lines, barcode: lastSlip.barcode } : earlierSlip,
  };
}
