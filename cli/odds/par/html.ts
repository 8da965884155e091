import type { ParSheet } from '../../../core/math/par.ts';
import type { MoneyFormat } from '../../../core/money/currency.ts';
import { editionTitle } from '../edition.ts';
import { MODE_NAMES } from '../format.ts';
import type { ProgramStamp } from '../program.ts';
import { MODE_COLOURS, plotsOf } from './plots.ts';
import { provenanceOf, type Section, sectionsOf, warningsOf } from './sections.ts';

const STYLE = `
@page { margin: 15mm }
body { font: 13px/1.4 system-ui, sans-serif; color: #111; background: #fff; max-width: 720px; margin: 24px auto; padding: 0 12px; print-color-adjust: exact }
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

const escape = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const element = (tag: string, text: string): string => `<${tag}>${escape(text)}</${tag}>`;
const paragraphs = (texts: readonly string[]): string => texts.map((text) => element('p', text)).join('');
const section = (title: string, body: string): string => `<section>${element('h2', title)}${body}</section>`;

function tableSection({ title, rows, notes }: Section): string {
  const lines = rows.map((row, index) => `<tr>${row.map((cell) => element(index ? 'td' : 'th', cell)).join('')}</tr>`);
  return section(title, `<table>\n${lines.join('\n')}\n</table>${paragraphs(notes)}`);
}

/** A page that needs no script and no other file. */
export function sheetHtml(sheet: ParSheet, program?: ProgramStamp, money?: MoneyFormat): string {
  const keys = sheet.modes.map(({ mode, risk }) => ({
    exact: risk.exact,
    html: `<span style="color:${MODE_COLOURS[mode]}">■</span> ${MODE_NAMES[mode]}`,
  }));
  const legend = (showsRisk: boolean): string =>
    `<p>${keys.map(({ exact, html }) => `<span class="key">${html}${showsRisk && !exact ? ' (estimate)' : ''}</span>`).join('')}</p>`;
  const [overview, ...tables] = sectionsOf(sheet, money).map(tableSection);
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    `${element('title', `PAR sheet: ${editionTitle(sheet)}`)}<style>${STYLE}</style></head><body>`,
    `<h1><small>PAR SHEET</small>${escape(editionTitle(sheet))}</h1>`,
    ...warningsOf(sheet).map((warning) => `<p class="warning">${escape(warning)}</p>`),
    overview,
    ...plotsOf(sheet).map(({ title, svg }, index) => section(title, legend(index === 0) + svg)),
    ...tables,
    section('Sources', paragraphs(provenanceOf(sheet, program))),
    '</body></html>\n',
  ].join('\n');
}
