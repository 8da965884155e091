const scriptedOf = (tag: string): string => {
  const { language, script } = new Intl.Locale(tag).maximize();
  return `${language}-${script}`;
};

/** The catalogue that serves a language tag: `fr` for `fr-CA`, and `zh-Hant` for `zh-MO`. Throws if it is no tag. */
export const catalogueFor = (tag: string, catalogues: readonly string[]): string | undefined =>
  catalogues.includes(tag) ? tag : catalogues.find((name) => scriptedOf(name) === scriptedOf(tag));
