import { isFolder } from '../config/files.js';
import { loadSnapshot, type Snapshot } from '../config/snapshot.js';
import { createLauncher, HELPER_MODES } from '../process/launcher.js';
import { type Diagnostic, HookwrightError } from '../protocol/diagnostic.js';
import type { EngineOptions, Observer, SessionOptions } from './options.js';
import { Runtime, type Shared } from './runtime.js';
import { type CloseOptions, Session } from './session.js';

function refuse(message: string, fix: string): HookwrightError {
  return new HookwrightError('invalid-option', message, fix);
}

/** One project's configuration, and the sessions that run on it. */
export class Engine {
  readonly #shared: Shared;
  readonly #sessions = new Set<Session>();
  readonly #releaseHelper: () => Promise<void>;

  /** @internal */
  constructor(options: EngineOptions) {
    const { launch, release } = createLauncher(options);
    this.#shared = { options, snapshot: loadSnapshot(options), launch, observers: new Set() };
    this.#releaseHelper = release;
  }

  get snapshot(): Snapshot {
    return this.#shared.snapshot;
  }

  /** What was dropped while loading. */
  get diagnostics(): readonly Diagnostic[] {
    return this.snapshot.diagnostics;
  }

  session(options: SessionOptions = {}): Session {
    if (options.transcript !== undefined && typeof options.transcript.path !== 'string')
      throw refuse('"transcript" is not a transcript writer.', 'Pass the result of `await openTranscript(path)`.');
    const session: Session = new Session(new Runtime(this.#shared, options), () => this.#sessions.delete(session));
    this.#sessions.add(session);
    return session;
  }

  /** Reads every source again, for all sessions. An event under way keeps the snapshot that it began with. */
  async reload(): Promise<Snapshot> {
    this.#shared.snapshot = loadSnapshot(this.#shared.options);
    return this.snapshot;
  }

  /** Shows every event of every session to `observer`. Returns the function that stops that. */
  observe(observer: Observer): () => void {
    this.#shared.observers.add(observer);
    return () => void this.#shared.observers.delete(observer);
  }

  /** Closes every session that is still open, and ends the helper process unless another engine uses it. */
  async close(options?: CloseOptions): Promise<void> {
    await Promise.all([...this.#sessions].map((session) => session.close(options)));
    await this.#releaseHelper();
  }
}

export async function createEngine(options: EngineOptions): Promise<Engine> {
  if (typeof options?.trusted !== 'boolean') {
    throw refuse(
      '"trusted" has no default, because hooks run any command.',
      'Pass trusted: true once the user trusts the project, and false until then.',
    );
  }
  if (typeof options.projectDir !== 'string' || !isFolder(options.projectDir)) {
    throw refuse(`The project folder ${options.projectDir} does not exist.`, 'Give the folder that holds .claude.');
  }
  if (![undefined, 'current', 'classic'].includes(options.protocol))
    throw refuse(`There is no protocol "${options.protocol}".`, 'Use "current" or "classic".');
  const { maxProcesses, env = process.env } = options;
  if (maxProcesses !== undefined && !(Number.isInteger(maxProcesses) && maxProcesses >= 2))
    throw refuse(`maxProcesses cannot be ${maxProcesses}.`, 'Give a whole number, 2 or more.');
  const wanted = options.helper ?? (env.HOOKWRIGHT_HELPER || 'auto');
  const helper = HELPER_MODES.find((mode) => mode === wanted);
  if (!helper) {
    const name = options.helper === undefined ? 'HOOKWRIGHT_HELPER' : 'The option helper';
    throw refuse(`${name} cannot be ${JSON.stringify(wanted)}.`, 'Use "auto", "on" or "off".');
  }
  return new Engine({ ...options, helper });
}
