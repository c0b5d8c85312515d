import { loadSnapshot, type Snapshot } from '../config/snapshot.js';
import { createLauncher } from '../process/launcher.js';
import type { Diagnostic } from '../protocol/diagnostic.js';
import { checkEngineOptions, checkSessionOptions } from './check-options.js';
import type { EngineOptions, Observer, SessionOptions } from './options.js';
import { Runtime, type Shared } from './runtime.js';
import { type CloseOptions, Session } from './session.js';

/** One project's configuration, and the sessions that run on it. */
export class Engine {
  readonly #shared: Shared;
  readonly #sessions = new Set<Session>();
  readonly #releaseHelper: () => Promise<void>;

  /** @internal */
  constructor(options: EngineOptions, snapshot: Snapshot) {
    const { launch, release } = createLauncher(options);
    this.#shared = { options, snapshot, launch, observers: new Set() };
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
    checkSessionOptions(options);
    const session: Session = new Session(new Runtime(this.#shared, options), () => this.#sessions.delete(session));
    this.#sessions.add(session);
    return session;
  }

  /** Reads every source again, for all sessions. An event under way keeps the snapshot that it began with. */
  async reload(): Promise<Snapshot> {
    this.#shared.snapshot = await loadSnapshot(this.#shared.options);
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
  const checked = checkEngineOptions(options);
  return new Engine(checked, await loadSnapshot(checked));
}
