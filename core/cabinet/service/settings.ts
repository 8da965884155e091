import type { LockCause, Refusal } from '../../contract/phrases.ts';
import { editionsOf } from '../../game/catalog.ts';
import type { Tier } from '../../game/names.ts';
import { committedCreditsOf, owedOf, quoted } from '../../ledger/model/books.ts';
import type { Entry, SetupChange } from '../../ledger/model/records.ts';
import { done, type Outcome, refused } from '../outcome.ts';
import { type Committer, type Part, type Task, when } from '../part.ts';
import type { HostServices, Settings } from '../setup.ts';
import type { Backlog } from '../store/backlog.ts';

interface Needs {
  readonly store: Committer;
  readonly services: Pick<HostServices, 'loadSettings' | 'saveAuthoredTier'>;
  readonly backlog: Backlog;
  readonly isFloor: boolean;
  /** The program and tables that run, by name, to be logged with the settings. */
  readonly programFacts: () => Readonly<Record<string, string>>;
  readonly isNoteOffered: () => boolean;
  /** What is on offer may have changed. */
  readonly onChanged: (isOtherTier: boolean) => void;
}

const MAX_PROBLEM_LENGTH = 300;

/** The configuration in force and the payout tier. Each change of either is logged with its old and new value. */
export class SettingsKeeper implements Part {
  #current: Settings;
  /** What comes into force once the machine is empty. After a restart that is only the authored tier. */
  #waiting: { readonly settings: Settings; readonly isReplacement: boolean } | null;

  readonly tasks: Task[] = [
    { isUrgent: true, isDue: () => this.#waiting !== null && !this.#obstacle, run: () => this.#bringIn() },
    {
      isUrgent: true,
      isDue: () => this.#changesTo(this.#current).length > 0,
      run: () => this.needs.store.commit(this.#changesTo(this.#current)),
    },
  ];

  constructor(
    settings: Settings,
    private readonly needs: Needs,
  ) {
    this.#current = settings;
    this.#waiting = { settings, isReplacement: false };
  }

  get current(): Settings {
    return this.#current;
  }

  get tier(): Tier {
    return this.needs.store.books.tier ?? this.#current.authoredTier;
  }

  get isReplacementWaiting(): boolean {
    return this.#waiting?.isReplacement ?? false;
  }

  locks(): LockCause[] {
    return when(!this.#offersGamesAt(this.tier), { code: 'no_games', tier: this.tier });
  }

  /** What the first commit of a run says of the settings. */
  entriesAtStart(): Entry[] {
    const first: Entry = { type: 'tier', from: null, to: this.#current.authoredTier, by: 'configuration' };
    return [...this.#changesTo(this.#current), ...when(!this.needs.store.books.tier, first)];
  }

  /** Why the cabinet cannot go to this tier now; null if it can. */
  obstacleToTier(tier: Tier): Refusal | null {
    if (!this.#offersGamesAt(tier)) return { code: 'tier_has_no_games', tier };
    return this.#obstacle && { code: 'tier_not_now', why: this.#obstacle };
  }

  async changeTier(to: Tier, by: string): Promise<Outcome> {
    const [obstacle, from] = [this.obstacleToTier(to), this.tier];
    if (obstacle) return refused(obstacle);
    const result = { code: 'tier_set', tier: to, isAuthored: to === this.#current.authoredTier } as const;
    if (to === from) return done(result);
    const outcome = await this.needs.store.commit([{ type: 'tier', from, to, by }], result);
    if (outcome.is === 'done') this.needs.onChanged(true);
    return outcome;
  }

  async saveTier(): Promise<Outcome> {
    const authoredTier = this.tier;
    try {
      await this.needs.services.saveAuthoredTier(authoredTier);
    } catch (error) {
      return refused({ code: 'text', text: (error as Error).message });
    }
    this.#current = { ...this.#current, authoredTier };
    this.#waiting &&= { ...this.#waiting, settings: { ...this.#waiting.settings, authoredTier } };
    return done({ code: 'tier_saved', tier: authoredTier });
  }

  /** A bad replacement changes nothing. */
  async reload(): Promise<Outcome> {
    try {
      this.#waiting = { settings: await this.needs.services.loadSettings(), isReplacement: true };
    } catch (error) {
      const { message } = error as Error;
      this.needs.backlog.event('configuration_refused', quoted(message.slice(0, MAX_PROBLEM_LENGTH)));
      return refused({ code: 'text', text: message });
    }
    return done(this.#obstacle ? { code: 'settings_wait', why: this.#obstacle } : { code: 'settings_loaded' });
  }

  /** Why the tier or the configuration cannot change now. */
  get #obstacle(): Refusal | null {
    const { store, isFloor, isNoteOffered } = this.needs;
    const { books } = store;
    if (books.stake) return { code: 'settings_round_open' };
    const hasMoney = committedCreditsOf(books) > 0 || owedOf(books) > 0 || isNoteOffered();
    return isFloor && hasMoney ? { code: 'money_on_machine' } : null;
  }

  #offersGamesAt(payout: Tier): boolean {
    return editionsOf(this.#current.offered, { payout }).length > 0;
  }

  #changesTo({ facts, authoredTier }: Settings): Entry[] {
    const before = this.needs.store.books.setup;
    const after: Record<string, string> = {
      ...this.needs.programFacts(),
      ...facts,
      'video_poker.payout': authoredTier,
    };
    const changes = Object.keys({ ...before, ...after })
      .filter((name) => before[name] !== after[name])
      .map((name): SetupChange => ({ name, from: before[name] ?? null, to: after[name] ?? null }));
    return when(changes[0], { type: 'setup', changes });
  }

  async #bringIn(): Promise<void> {
    const { store, backlog, onChanged } = this.needs;
    const [{ settings, isReplacement }, from] = [this.#waiting!, this.tier];
    const to = settings.authoredTier;
    const entries = [
      ...when<Entry>(isReplacement, { type: 'event', what: 'configuration_loaded' }),
      ...this.#changesTo(settings),
      ...when<Entry>(from !== to, { type: 'tier', from, to, by: 'configuration' }),
    ];
    if (entries.length > 0 && (await store.commit(entries)).is !== 'done') return;
    if (isReplacement) backlog.tellSlotHost({ kind: 'options_changed' });
    [this.#current, this.#waiting] = [settings, null];
    onChanged(from !== to);
  }
}
