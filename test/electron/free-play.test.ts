import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { BOUNCE_MS } from '../../core/contract/pace.ts';
import { openPseudoTerminal } from '../../hardware/link/pseudo-terminal.ts';
import { SasHostSimulator } from '../../hardware/sas/simulator.ts';
import { systemClock } from '../../host/clock.ts';
import { scratchFolder } from '../support/cli.ts';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { needsProgram } from '../support/programs.ts';

test('free play comes from an account, is shown apart, stays at a cash-out, and goes back', async (context) => {
  needsProgram(context, 'socat', 'socat');
  const terminal = await openPseudoTerminal(join(scratchFolder(), 'sas'));
  const host = new SasHostSimulator(systemClock);
  onTestFinished(() => host.close().then(() => terminal.close()));
  const amounts = { cashable: 500, restricted: 300, nonrestricted: 200 };
  host.accounts.add('guest', amounts);
  const { cashier } = await host.connect(terminal.device);
  const sas = { port: terminal.path, address: 1, aft: true, validation: 'enhanced' };
  const cabinet = await cabinetFor(context, { sas, assetNumber: 1042 });
  const { screen } = await cabinet.start('--deck', '2s 4d 7c 9h Qs 3c 6d Kh 8s Td');

  await screen.when(({ locks }) => locks.length === 0);
  await cashier.order({ player: 'guest', type: 'in', amounts });
  expect(await screen.sees('CREDIT $10.00')).toContain('FREE PLAY $5.00');
  await screen.sees('$3.00 STAYS AT CASH OUT');
  await screen.touch('DEAL');
  await screen.sees('FREE PLAY $4.95');
  await screen.pause();
  await screen.touch('DRAW');
  await screen.when(({ roundOpen }) => !roundOpen);
  await screen.pause();
  await screen.touch('CASH OUT');
  await screen.sees('FREE PLAY $2.95');
  await until(() => host.tickets[0]?.credits === 700);

  await cashier.order({ player: 'guest', type: 'in', amounts: host.accounts.of('guest'), hostCashOut: 'soft' });
  await screen.sees('CASH OUT RETURNS IT TO YOUR ACCOUNT');
  await sleep(BOUNCE_MS);
  await screen.touch('CASH OUT');
  await until(() => host.accounts.of('guest').restricted === 295);
  expect(await screen.sees('CREDIT $0.00')).not.toContain('FREE PLAY $');
  expect(cabinet.books().meters).toMatchObject({ transferIn: 1000, transferOut: 295, ticketOut: 700, wagers: 5 });
});
