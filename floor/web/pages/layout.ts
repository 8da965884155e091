// What all pages share. The templates escape every value.
import { html } from 'htm/preact';
import type { ComponentChildren, VNode } from 'preact';
import { render } from 'preact-render-to-string';
import { FIGURE } from '../../../core/contract/format.ts';

const PLACES = { '/': 'Floor', '/report': 'Reports', '/progressives': 'Progressives', '/set-aside': 'Set aside' };

interface Frame {
  readonly title: string;
  /** Null before the login. */
  readonly user: string | null;
  readonly place?: keyof typeof PLACES;
  readonly isLive?: boolean;
}

const navigation = ({ user, place }: Frame): VNode =>
  html`<nav>
      ${Object.entries(PLACES).map(
        ([path, name]) => html`<a href=${path} aria-current=${path === place ? 'page' : undefined}>${name}</a>`,
      )}
    </nav>
    <form method="post" action="/logout"><button title=${user}>Log out</button></form>`;

export const page = (frame: Frame, body: ComponentChildren): string =>
  `<!doctype html>${render(
    html`<html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${frame.title} · vpcab</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/style.css" />
        ${frame.isLive && html`<script type="module" src="/live.js"></script>`}
      </head>
      <body>
        <header><b>vpcab</b>${frame.user !== null && navigation(frame)}</header>
        <main>
          ${frame.isLive && html`<p id="lost" class="warning" hidden>This page has lost the floor, and may be out of date.</p>`}
          ${body}
        </main>
      </body>
    </html>`,
  )}`;

export const warnings = (texts: readonly string[]): VNode[] =>
  texts.map((text) => html`<p class="warning">${text}</p>`);

/** The first row is the head. */
export function table(title: string, [head = [], ...rows]: readonly (readonly string[])[]): VNode {
  const kinds = head.map((_, column) => (rows.every((row) => FIGURE.test(row[column] ?? '')) ? undefined : 'words'));
  const line = (tag: string, row: readonly string[]): VNode =>
    html`<tr>
      ${row.map((cell, column) => html`<${tag} class=${kinds[column]}>${cell}<//>`)}
    </tr>`;
  return html`<section>
    <h2>${title}</h2>
    ${
      rows[0]
        ? html`<table>
            ${line('th', head)}${rows.map((row) => line('td', row))}
          </table>`
        : html`<p>None.</p>`
    }
  </section>`;
}

export const problemPage = (user: string | null, problem: string): string =>
  page({ title: 'Not done', user }, warnings([problem]));
