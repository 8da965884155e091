import type { Command } from 'commander';

export function addCabinetCommands(_program: Command): void {}
