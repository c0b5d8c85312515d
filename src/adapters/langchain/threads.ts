import type { Session } from '../../engine/session.js';
import type { EndReason } from '../../engine/turn/conversation.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { Thread } from './thread.js';

/** Opens the session of a thread. It is called once for each `thread_id`, until that thread is ended. */
export type SessionSource = (threadId: string) => Session | Promise<Session>;

const ONE_EACH = 'Pass hooksMiddleware((id) => engine.session({ id })), and invoke with configurable: { thread_id }.';

/** Keeps conversations apart: one agent serves many, and a session holds the state of one. */
export class Threads {
  readonly #open = new Map<string | undefined, Promise<Thread>>();

  constructor(private readonly source: Session | SessionSource) {}

  of({ configurable }: { configurable?: { thread_id?: string } }): Promise<Thread> {
    const id = configurable?.thread_id === undefined ? undefined : String(configurable.thread_id);
    let thread = this.#open.get(id);
    if (thread) return thread;
    thread = Promise.resolve(this.#sessionFor(id)).then((session) => new Thread(session));
    thread.catch(() => this.#open.delete(id));
    this.#open.set(id, thread);
    return thread;
  }

  async end(threadId: string | undefined, reason: EndReason | undefined): Promise<void> {
    if (typeof this.source !== 'function') return this.source.end(reason);
    const ending = [...this.#open].filter(([id]) => threadId === undefined || id === threadId);
    for (const [id] of ending) this.#open.delete(id);
    await Promise.all(ending.map(async ([, thread]) => (await thread).session.end(reason)));
  }

  #sessionFor(id: string | undefined): Session | Promise<Session> {
    const { source } = this;
    if (typeof source === 'function') {
      if (id !== undefined) return source(id);
      throw new HookwrightError(
        'no-thread',
        'The agent was invoked without a thread_id, so it has no session.',
        ONE_EACH,
      );
    }
    if (this.#open.size === 0) return source;
    throw new HookwrightError('session-shared', 'A second thread tried to use the session of the first.', ONE_EACH);
  }
}
