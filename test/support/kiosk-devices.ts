import { benchOnTerminals } from './pty.ts';

/** Simulators behind pseudo-terminals, and the `hardware` of a configuration that names them. */
export async function devicesFor(context, validator = {}) {
  const { bench, paths } = await benchOnTerminals(context, {
    validator: { protocol: 'id003', ...validator },
    deck: {},
    printer: {},
  });
  const hardware = {
    validator: { protocol: 'id003', port: paths.validator },
    deck: { protocol: 'firmata', port: paths.deck },
    printer: { protocol: 'escpos', port: paths.printer },
  };
  return { bench, hardware };
}
