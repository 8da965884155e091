import { type Formatters, IntlMessageFormat } from 'intl-messageformat';
import { formatDollars, formatTime } from '../core/contract/format.ts';
import type {
  LockCause,
  Parameter,
  Phrase,
  PlayerNotice,
  Refusal,
  Result,
  Uncertainty,
  Words,
} from '../core/contract/phrases.ts';
import type { LockKind } from '../core/contract/view.ts';
import en from './en.json' with { type: 'json' };

type Code = (LockCause | Refusal | Uncertainty | Result | PlayerNotice)['code'];

/** ICU messages by their code. The compiler refuses a catalogue that lacks one of the rules' codes. */
type Catalogue = Readonly<
  Record<Code | `${LockCause['code']}.remedy` | `title.${LockKind}`, string> & Record<string, string>
>;

/** `{credits, number, money}` is an amount, and `{time, date, local}` a time in the machine's zone. */
const FORMATS = { number: { money: { style: 'currency' } }, date: { local: {} } } as const;

/** Each is asked for with every sentence, and takes long to make. */
function formattersFor(language: string): Formatters {
  let numbers: Intl.NumberFormat | undefined;
  let plurals: Intl.PluralRules | undefined;
  const money = { format: formatDollars } as Intl.NumberFormat;
  return {
    getNumberFormat: (_, options) =>
      options?.style === 'currency' ? money : (numbers ??= new Intl.NumberFormat(language)),
    getDateTimeFormat: () => ({ format: formatTime }) as Intl.DateTimeFormat,
    getPluralRules: () => (plurals ??= new Intl.PluralRules(language)),
  };
}

function wordsOf(catalogue: Catalogue, language: string): Words {
  const options = { ignoreTag: true, formatters: formattersFor(language) };
  const messages = new Map<string, IntlMessageFormat>();

  function valueOf(parameter: Parameter): string | number {
    if (Array.isArray(parameter)) return parameter.map(valueOf).join(', ');
    if (typeof parameter === 'object') return words(parameter as Phrase);
    return typeof parameter === 'number' ? parameter : String(parameter);
  }

  function words({ code, ...parameters }: Phrase): string {
    const source = catalogue[code];
    // A code can come from a stored log, so an unknown one must not stop the cabinet.
    if (source === undefined || !source.includes('{')) return source ?? code;
    if (!messages.has(code)) messages.set(code, new IntlMessageFormat(source, language, FORMATS, options));
    const values = Object.entries(parameters).map(([name, parameter]) => [name, valueOf(parameter)] as const);
    return String(messages.get(code)!.format(Object.fromEntries(values)));
  }
  return words;
}

export const english: Words = wordsOf(en, 'en');
