import { diagnose } from '../protocol/diagnostic.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { Outcome } from '../protocol/outcome.js';

const USUAL_CAP = 8;

/** Counts, for each agent, the stops that were blocked in a row. */
export class StopLoop {
  readonly #blocks = new Map<string | undefined, number>();
  readonly #cap: number;

  /** `cap` is the text of an environment variable; 0 means none. */
  constructor(cap: string | undefined) {
    this.#cap = /^\d+$/.test(cap ?? '') ? Number(cap) || Number.POSITIVE_INFINITY : USUAL_CAP;
  }

  isActive(agentId: string | undefined): boolean {
    return this.#blocks.has(agentId);
  }

  reset(agentId: string | undefined): void {
    this.#blocks.delete(agentId);
  }

  /** Lets the stop go ahead once the cap is reached. */
  record({ agent_id }: AnyInput, outcome: Outcome): void {
    const blocks = this.#blocks.get(agent_id) ?? 0;
    if (outcome.blocked && blocks < this.#cap) {
      this.#blocks.set(agent_id, blocks + 1);
      return;
    }
    this.reset(agent_id);
    if (!outcome.blocked) return;
    const text = `${outcome.event} was blocked ${blocks} times in a row, so it goes ahead.`;
    const fix = 'Let the hook pass when stop_hook_active is true, or raise CLAUDE_CODE_STOP_HOOK_BLOCK_CAP.';
    outcome.blocked = false;
    outcome.toUser.push({ text, hook: outcome.toModel[0]?.hook ?? outcome.event });
    outcome.toModel = [];
    outcome.diagnostics.push(diagnose('warning', 'stop-cap', text, fix));
  }
}
