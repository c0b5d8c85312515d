const LONGEST_POLL_MS = 5000;

/** Tells when no conversation has been alive, and no event has come, for a time. */
export class Lifetime {
  /** Processes, not session ids: one that crashes sends no SessionEnd, and one that is cleared goes on. */
  readonly #agents = new Set<number>();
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
    return this.#agents.size;
  }

  join(pid: number): void {
    if (Number.isInteger(pid) && pid > 0) this.#agents.add(pid);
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

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
