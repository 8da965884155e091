import { formatDollars } from '../../../core/contract/format.ts';
import type { ParSheet } from '../../../core/math/par.ts';
import type { MoneyFormat } from '../../../core/money/currency.ts';
import { pageOf, paragraphs, section, tableSection } from '../../sheet.ts';
import { editionTitle } from '../edition.ts';
import { MODE_NAMES } from '../format.ts';
import type { ProgramStamp } from '../program.ts';
import { MODE_COLOURS, plotsOf, returnByAmount } from './plots.ts';
import { provenanceOf, sectionsOf, warningsOf } from './sections.ts';

export function sheetHtml(sheet: ParSheet, program?: ProgramStamp, money?: MoneyFormat): string {
  const keys = sheet.modes.map(({ mode, risk }) => ({
    exact: risk.exact,
    html: `<span style="color:${MODE_COLOURS[mode]}">■</span> ${MODE_NAMES[mode]}`,
  }));
  const legend = (showsRisk: boolean): string =>
    `<p>${keys.map(({ exact, html }) => `<span class="key">${html}${showsRisk && !exact ? ' (estimate)' : ''}</span>`).join('')}</p>`;
  const [overview, ...tables] = sectionsOf(sheet, money).map(tableSection);
  return pageOf({ kind: 'PAR sheet', title: editionTitle(sheet), warnings: warningsOf(sheet) }, [
    overview!,
    ...(sheet.progressives ?? []).map((one) =>
      section(`Progressive ${one.name}: return against the amount`, returnByAmount(one, money ?? formatDollars)),
    ),
    ...plotsOf(sheet).map(({ title, svg }, index) => section(title, legend(index === 0) + svg)),
    ...tables,
    section('Sources', paragraphs(provenanceOf(sheet, program))),
  ]);
}
