// The service runs this as root before cage. It passes on what the configuration asks of the system.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadConfig } from '../config/load.ts';
import { arrangementOf, monitorsIn } from './system/display.ts';

/** Early, so that a rule of the panel's own comes later, and wins. */
const TOUCH_RULE = '/run/udev/rules.d/61-vpcab-touch.rules';

const { display, time_zone: timeZone } = loadConfig();
const write = (name: string, text: string): void =>
  writeFileSync(join(process.env.RUNTIME_DIRECTORY!, name), text, { flag: 'wx' });

if (timeZone) write('environment', `TZ=${new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone}\n`);

const arrangement = arrangementOf(display.rotate ?? 0, monitorsIn('/sys/class/drm'));
if (arrangement ?? existsSync(TOUCH_RULE)) {
  mkdirSync(dirname(TOUCH_RULE), { recursive: true });
  rmSync(TOUCH_RULE, { force: true });
  if (arrangement) {
    write('kanshi.conf', arrangement.kanshi);
    writeFileSync(TOUCH_RULE, arrangement.udev);
  }
  execFileSync('udevadm', ['control', '--reload']);
  execFileSync('udevadm', ['trigger', '--settle', '--subsystem-match=input', '--sysname-match=event*']);
}
