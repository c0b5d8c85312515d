import type { ProbeCase } from '../cases.js';
import type { Trial } from '../findings.js';
import type { Rig } from '../rig.js';

/** What the probe spends on one hook, for each of its two questions and for the runs that find a cause. */
export const BUDGETS = {
  search: { runs: 80, seconds: 20 },
  controls: { runs: 40, seconds: 10 },
  variations: { runs: 150, seconds: 30 },
} as const;

export const MOST_RUNS = Object.values(BUDGETS).reduce((sum, { runs }) => sum + runs, 0);

export class Budget {
  /** The runs made so far. */
  runs = 0;
  /** A run was left out for want of time or runs. */
  ranOut = false;
  readonly #limit: { runs: number; seconds: number };
  #spentMs = 0;

  constructor(limit: { runs: number; seconds: number }) {
    this.#limit = limit;
  }

  get isSpent(): boolean {
    return this.runs >= this.#limit.runs || this.#spentMs >= this.#limit.seconds * 1000;
  }

  /** Gives nothing once the budget is spent, or for a case that does not select the hook, which costs no run. */
  async run(rig: Rig, probeCase: ProbeCase): Promise<Trial | undefined> {
    this.ranOut ||= this.isSpent;
    if (this.ranOut) return undefined;
    const began = performance.now();
    const trial = await rig.run(probeCase);
    this.#spentMs += performance.now() - began;
    if (typeof trial === 'string') return undefined;
    this.runs++;
    return trial;
  }
}
