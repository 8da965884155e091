const escaped = (text = ''): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** What Electron lays over a page that hangs. It runs no script, so that it is up at once. */
export const stalledPage = (language: string, catalogue: Record<string, string>): string => `<!doctype html>
<html lang="${escaped(language)}">
  <head>
    <meta charset="utf-8" />
    <link rel="stylesheet" href="stalled.css" />
  </head>
  <body>
    <main>
      <h1>${escaped(catalogue['screen.notices.stalled'])}</h1>
      <p>${escaped(catalogue['screen.notices.hungWhy'])}</p>
    </main>
  </body>
</html>
`;
