import type { Command } from 'commander';
import { addHint } from './hint.ts';
import { addPar } from './par.ts';
import { addRng } from './rng.ts';
import { addScore } from './score.ts';
import { addSim } from './sim.ts';
import { addVerify } from './verify.ts';

export function addOddsCommands(program: Command): void {
  for (const add of [addScore, addPar, addHint, addSim, addVerify, addRng]) add(program);
}
