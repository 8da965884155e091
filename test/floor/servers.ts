import { existsSync } from 'node:fs';
import { findProgram, needs } from '../support/programs.ts';

const natsServer = findProgram('nats-server') ?? ['/usr/sbin/nats-server'].find(existsSync);

export const needsNats = (context) => needs(context, natsServer, 'Needs nats-server: apt install nats-server');
