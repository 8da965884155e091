import { type Edition, editionsOf } from '../core/game/catalog.ts';
import { exclusionOf, percent, returnsOf, type Tables } from './offer.ts';
import type { ConfigFile, TableConfig } from './schema.ts';

const MISSING_DEVICES = {
  validator: 'No validator is configured, so the machine takes no bills or tickets.',
  deck: 'No deck is configured, so the machine has no staff keys, and nobody can clear a handpay.',
  printer: 'No printer is configured, so every cash-out is a handpay.',
} as const;

function tableWarnings(tables: Tables, { id, video_poker }: TableConfig, limits: ConfigFile['limits']): string[] {
  const editions = editionsOf(tables.catalog, { cabinet: video_poker.cabinet });
  const remarkOn = (edition: Edition): string | null => {
    const exclusion = exclusionOf(tables, edition, limits);
    if (exclusion) return `is not offered: ${exclusion}`;
    const best = Math.max(...returnsOf(tables, edition));
    return best >= 1 && edition.rules.payout === video_poker.payout ? `returns ${percent(best)} under best play` : null;
  };

  // Hand counts that earn the same remark share one line.
  const handCounts = new Map<string, number[]>();
  for (const edition of editions) {
    const { game, payout, schedule, hands } = edition.rules;
    const remark = remarkOn(edition);
    const text = remark && `${id}: ${game} ${schedule} (${payout}; hands: #) ${remark}.`;
    if (text) handCounts.set(text, [...(handCounts.get(text) ?? []), hands]);
  }
  const isDerived = editions.some(({ sources }) => sources.derived);
  return [
    ...(isDerived ? [`${id}: the single-line Ultimate X awards are derived, not published.`] : []),
    ...[...handCounts].map(([text, hands]) => text.replace('#', hands.join(', '))),
  ];
}

/** What is allowed, and still worth a technician's attention. */
export function warningsOf(tables: Tables, config: ConfigFile): string[] {
  const warnings = config.casino_tables.flatMap((table) => tableWarnings(tables, table, config.limits));
  if (config.mode !== 'floor') return warnings;
  if (config.on_interruption === 'refund') {
    warnings.push(
      'With on_interruption: refund, a player can cancel a bad deal by cutting the power. Use resume on the floor.',
    );
  }
  for (const device of ['validator', 'deck', 'printer'] as const) {
    if (!config.hardware[device]) warnings.push(MISSING_DEVICES[device]);
  }
  const { protocol, keys } = config.hardware.deck ?? {};
  if (protocol === 'keyboard') {
    warnings.push('A keyboard deck cannot see a door that opens while the screen is down. Use firmata for doors.');
  }
  if (protocol === 'keyboard' ? !keys?.key_operator : config.hardware.deck?.pins?.keys?.operator === null) {
    warnings.push('The deck has no operator key, so nobody can collect, change settings or recover a damaged ledger.');
  }
  return warnings;
}
