import { findElectron } from '../cli/kiosk/find-electron.ts';

/** The path of Electron, fetched if need be. Throws, for the tools that can do nothing without it. */
export async function requireElectron(): Promise<string> {
  const found = await findElectron({ fetch: true, onFetch: console.error });
  if ('problem' in found) throw new Error(found.problem);
  return found.electron.path;
}
