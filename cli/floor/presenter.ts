// Lays out the floor's reports with the code of `vpcab report`.
import { fileSchema } from '../../config/schema.ts';
import type { Words } from '../../core/contract/phrases.ts';
import { plus } from '../../core/money/units.ts';
import type { Presenter } from '../../floor/orders.ts';
import type { FloorReport } from '../../floor/reports.ts';
import { englishIn } from '../../locales/words.ts';
import { documentOf, type Report } from '../report/document.ts';
import { FORMATS } from '../report/formats.ts';
import { plotsOf } from '../report/plots.ts';
import { describeDays, sectionsOf } from '../report/sections.ts';
import { spanOf } from '../report/span.ts';
import { paragraphs, section, tableSection } from '../sheet.ts';

function laidOut({ cabinets, terms: logged, notes, from, to, borne }: FloorReport): [Report, Words] {
  const terms = { ...logged, taxThreshold: logged.taxThreshold ?? fileSchema.shape.limits.parse({}).handpay };
  const words = englishIn(terms);
  const document = documentOf(cabinets, spanOf({ from, to }, terms), terms, words);
  const progressiveLiability = plus(document.progressiveLiability, borne);
  return [{ ...document, progressiveLiability, notes: [...notes, ...document.notes] }, words];
}

export const presenter: Presenter = {
  text(report, format) {
    const [document, words] = laidOut(report);
    return { text: FORMATS[format](document, words), notes: document.notes };
  },
  sections(report) {
    const [document, words] = laidOut(report);
    const [play, ...tables] = sectionsOf(document, words).map(tableSection);
    const plots = plotsOf(document, words).map(({ title, svg }) => section(title, svg));
    return { html: [play, ...plots, ...tables, paragraphs([describeDays(document)])].join(''), notes: document.notes };
  },
};
