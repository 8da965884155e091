import type { Command, Reply } from '../core/contract/command.ts';
import type { ScreenRequest } from '../core/contract/screen.ts';
import type { Preferences } from './preferences.ts';
import type { Sound } from './sound.ts';
import type { Stage } from './stage/stage.ts';

export type Popup = 'games' | 'denomination' | 'hands' | 'options' | 'help' | 'slip';

/** What every part of the screen may use. */
export interface Scene {
  readonly stage: Stage;
  readonly preferences: Preferences;
  prefer(changes: Partial<Preferences>): void;
  send(command: Command): Promise<Reply>;
  request(request: ScreenRequest): Promise<Reply>;
  open(popup: Popup | null): void;
  play(sound: Sound): void;
}
