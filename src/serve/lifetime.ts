import { isAlive } from '../common/is-alive.js';
import type { Conversation } from './api.js';

const LONGEST_POLL_MS = 5000;

/** Tells when no conversation has been alive, and no event has come, for a time. */
export class Lifetime {
  /** Processes, not session ids: one that crashes sends no SessionEnd, and one that is cleared goes on. */
  readonly #agents = new Set<number>();
  readonly #joined = new Map<string | undefined, Conversation>();
  #timer?: NodeJS.Timeout;
  #underWay = 0;
  #lastUsed = performance.now();

  whenIdleFor(idleMs: number, onIdle: () => void): void {
    const check = (): void => {
      if (this.conversations > 0 || this.#underWay > 0) this.#lastUsed = performance.now();
      else if (performance.now() - this.#lastUsed >= idleMs) onIdle();
    };
    this.#timer = setInterval(check, Math.min(idleMs / 4, LONGEST_POLL_MS));
  }

  get conversations(): number {
    for (const pid of this.#agents) if (!isAlive(pid)) this.#agents.delete(pid);
    for (const [id, { pid }] of this.#joined) if (!this.#agents.has(pid)) this.#joined.delete(id);
    return this.#agents.size;
  }

  /** Undefined for one that has sent no prompt since the server started. */
  conversationOf(sessionId: string): Conversation | undefined {
    return this.#joined.get(sessionId);
  }

  join(conversation: Conversation): void {
    if (Number.isInteger(conversation.pid) && conversation.pid > 0) this.#agents.add(conversation.pid);
    this.#joined.set(conversation.sessionId, conversation);
    this.#lastUsed = performance.now();
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#underWay++;
    try {
      return await work();
    } finally {
      this.#underWay--;
      this.#lastUsed = performance.now();
    }
  }

  end(): void {
    clearInterval(this.#timer);
  }
}
