import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { PLACES } from '../../../host/system/places.ts';
import { scratchFolder, vpcab } from '../../support/cli.ts';

export const configurationOf = (id = 'bar-3', more = '') =>
  `room: 12\nmode: floor\n${more}casino_tables:\n  - { id: ${id}, game: video_poker }\n`;

export function put(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** The image's places in a scratch folder, with a stand-in for root. The stick is there only while it is mounted. */
export function imageRig() {
  const folder = scratchFolder();
  const places = Object.fromEntries(Object.entries(PLACES).map(([name, path]) => [name, join(folder, path)]));
  for (const path of [dirname(places.config), places.data, join(places.boot, 'EFI/Linux'), places.handover])
    mkdirSync(path, { recursive: true });
  writeFileSync(places.dataMounted, '');

  const rig = {
    places,
    stick: null,
    /** What root was asked, beside mounting, and its answer to that. */
    asked: [],
    answer: 'ok',
    plugIn: (files = {}) => (rig.stick = put(scratchFolder(), files)),
    ledgers: () =>
      readdirSync(places.data, { recursive: true }).flatMap((path) => /^cabinets\/([^/]+)$/.exec(path)?.[1] ?? []),
    vpcab: (...args) => vpcab([...args, '--config', places.config, '--data', places.data, '--json']).json,
  };
  function serve([verb, ...args]) {
    if (!verb.endsWith('_stick')) return (rig.asked.push([verb, ...args]), rig.answer);
    rmSync(places.stick, { force: true });
    if (verb !== 'release_stick' && rig.stick) symlinkSync(rig.stick, places.stick);
    return verb === 'release_stick' || rig.stick ? 'ok' : 'no_stick';
  }
  const server = createServer({ allowHalfOpen: true }, async (socket) => {
    const request = await text(socket.iterator({ destroyOnReturn: false }));
    socket.end(`${serve(request.trim().split('\n'))}\n`);
  }).listen(places.socket);
  onTestFinished(() => void server.close());
  return rig;
}
