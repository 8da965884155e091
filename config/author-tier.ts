import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar } from 'yaml';
import type { Tier } from '../core/game/names.ts';
import { SourceDocument } from './document.ts';
import { parseConfig, readConfigFile, requireTable } from './load.ts';
import { encodeLike, tidy } from './text.ts';

function withPayout(text: string, index: number, tier: Tier): string {
  const yaml = new SourceDocument(tidy(text)).yaml!;
  const section = ['casino_tables', index, 'video_poker'];
  const node = yaml.getIn([...section, 'payout'], true);
  if (isScalar(node) && node.range) return text.slice(0, node.range[0]) + tier + text.slice(node.range[1]);

  const present = yaml.getIn(section, true);
  if (isMap(present)) present.set('payout', tier);
  else if (present === undefined || isScalar(present)) yaml.setIn(section, yaml.createNode({ payout: tier }));
  return yaml.toString({ lineWidth: 0 }).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
}

/** The bytes of the file with one cabinet's tier changed. Its comments, encoding and line ends stay. */
export function withAuthoredTier(file: string, id: string, tier: Tier): Buffer {
  const saved = readConfigFile(file);
  const wanted = parseConfig(saved.text, file);
  const table = requireTable(wanted, id);
  const text = withPayout(saved.text, wanted.casino_tables.indexOf(table), tier);
  table.video_poker = { ...table.video_poker, payout: tier };
  if (!isDeepStrictEqual(parseConfig(text, file), wanted)) {
    throw new Error(`In ${file} this cabinet shares its tier with another, through an alias. Edit the file by hand.`);
  }
  return encodeLike(saved.bytes, text);
}
