// A titled list of tables, for the terminal or as a page that needs no script and no other file.
import { FIGURE } from '../core/contract/format.ts';
import { table } from './output.ts';

export interface Section {
  readonly title: string;
  /** The first is the head. */
  readonly rows: readonly (readonly string[])[];
  readonly notes: readonly string[];
}

export const sectionText = ({ title, rows, notes }: Section): string =>
  [title.toUpperCase(), ...(rows[0] ? [table(rows)] : []), ...notes].join('\n');

const STYLE = `
@page { margin: 15mm }
body { font: 13px/1.4 system-ui, sans-serif; color: #111; background: #fff; max-width: 720px; margin: 24px auto; padding: 0 12px; print-color-adjust: exact }
body.wide { max-width: 960px }
.wide section { overflow-x: auto }
.wide td { white-space: nowrap }
.wide .words { text-align: left }
h1 { font-size: 20px; margin: 0 0 12px; padding-bottom: 8px; border-bottom: 3px solid #000269 }
h1 small { display: block; font-size: 12px; letter-spacing: .1em; color: #555 }
h2 { font-size: 14px; margin: 20px 0 4px; color: #000269 }
section { break-inside: avoid }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 2px 6px; text-align: right; border-bottom: 1px solid #ddd; white-space: pre-wrap }
th { border-color: #111 }
tr > :first-child { text-align: left }
p { margin: 4px 0; font-size: 12px; color: #444; overflow-wrap: anywhere }
.warning { padding: 6px 10px; border-left: 4px solid #c00; background: #fee; color: #111; font-weight: 600 }
.key { margin-right: 16px }
svg { width: 100%; font-size: 11px }
.inside { fill: #fff; font-weight: 600 }
`;

export const escape = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const element = (tag: string, text: string): string => `<${tag}>${escape(text)}</${tag}>`;
export const paragraphs = (texts: readonly string[]): string => texts.map((text) => element('p', text)).join('');
export const section = (title: string, body: string): string => `<section>${element('h2', title)}${body}</section>`;

export function tableSection({ title, rows, notes }: Section): string {
  const isWords = rows[0]?.map((_, column) => !rows.slice(1).every((row) => FIGURE.test(row[column] ?? '')));
  const lines = rows.map((row, index) => {
    const tag = index ? 'td' : 'th';
    const cells = row.map(
      (cell, column) => `<${tag}${isWords![column] ? ' class="words"' : ''}>${escape(cell)}</${tag}>`,
    );
    return `<tr>${cells.join('')}</tr>`;
  });
  return section(title, `${rows[0] ? `<table>\n${lines.join('\n')}\n</table>` : ''}${paragraphs(notes)}`);
}

interface Head {
  readonly kind: string;
  readonly title: string;
  readonly warnings: readonly string[];
  /** For tables of many columns. */
  readonly isWide?: boolean;
}

export const pageOf = ({ kind, title, warnings, isWide }: Head, sections: readonly string[]): string =>
  [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    `${element('title', `${kind}: ${title}`)}<style>${STYLE}</style></head><body${isWide ? ' class="wide"' : ''}>`,
    `<h1>${element('small', kind.toUpperCase())}${escape(title)}</h1>`,
    ...warnings.map((warning) => `<p class="warning">${escape(warning)}</p>`),
    ...sections,
    '</body></html>\n',
  ].join('\n');
