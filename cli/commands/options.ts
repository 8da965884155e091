import type { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';

export interface RoomOptions {
  readonly config?: string;
  readonly data?: string;
  readonly cabinet?: string;
  readonly json?: true;
}

/** The options that say which cabinets are meant. */
export const withRoomOptions = (command: Command): Command =>
  command
    .option('--config <file>', 'the configuration (default: /etc/vpcab/cabinet.yaml, or else the shipped room)')
    .option('--data <dir>', "the data folder (default: the configuration's, or else ./data)")
    .option('--cabinet <id>', 'one cabinet of the room');

/** A command that works on a data folder, and can answer in JSON. */
export const roomCommand = (program: Command, name: string, description: string): Command =>
  withRoomOptions(program.command(name).description(description)).option('--json', 'print JSON');

export const withDealerOptions = (command: Command): Command =>
  command
    .option('--seed <n>', 'demo only: make the cards repeatable', wholeNumber(0))
    .option('--deck <cards>', 'demo only: the first cards, in the order of use, as in "As Ks Qs Js Ts"');
