import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject } from '../protocol/json.js';
import type { OwnFields } from '../protocol/outcome.js';
import { readReply } from '../protocol/read-reply.js';
import type { Reply } from '../protocol/reply.js';
import { makePlan, type Plan, type PlanContext } from '../select/plan.js';

/** Handlers in the order written, wherever their code runs. */
export interface Chain {
  readonly hooks: readonly Hook[];
  /** Runs the handler of `hooks[index]`. It never rejects. */
  call(index: number, input: AnyInput, signal?: AbortSignal): Promise<Reply>;
}

/** One handler's turn. */
export interface Link {
  hook: Hook;
  reply: Reply;
  startedAt: number;
  durationMs: number;
}

/** The input field in which later handlers see each kind of rewrite. */
const REWRITES = [
  ['updatedInput', 'tool_input'],
  ['updatedToolOutput', 'tool_response'],
] as const satisfies [keyof OwnFields, string][];

/** Trust and policy were settled for the handlers as a whole, so only matchers and rules are left. */
export function planHandlers(hooks: readonly Hook[], input: AnyInput, places: PlanContext['places']): Plan {
  const ofEvent = hooks.filter(({ event }) => event === input.hook_event_name);
  // Alone, since two handlers in code are never twins.
  const plans = ofEvent.map((hook) => makePlan([hook], input, { trusted: true, policy: {}, places }));
  return {
    event: input.hook_event_name,
    run: plans.flatMap(({ run }) => run),
    skipped: plans.flatMap(({ skipped }) => skipped),
    diagnostics: plans.flatMap(({ diagnostics }) => diagnostics),
  };
}

/** Runs an event's handlers one after another. Each is selected by, and is given, the input as rewritten so far. */
export async function runChain(
  chain: Chain,
  original: AnyInput,
  places: PlanContext['places'],
  signal?: AbortSignal,
): Promise<Link[]> {
  const links: Link[] = [];
  let input = original;
  for (const [index, hook] of chain.hooks.entries()) {
    if (signal?.aborted) break;
    if (planHandlers([hook], input, places).run.length === 0) continue;
    const [startedAt, began] = [Date.now(), process.uptime()];
    const reply = await chain.call(index, input, signal);
    const durationMs = (process.uptime() - began) * 1000;
    const { fields } = readReply(hook, input, reply);
    for (const [field, seenAs] of REWRITES) {
      if (fields[field] === undefined) continue;
      input = { ...input, [seenAs]: fields[field] };
      for (const earlier of links) withdraw(earlier.reply, field);
    }
    links.push({ hook, reply, startedAt, durationMs });
  }
  return links;
}

/** A later rewrite holds the earlier one, so the two must not count as rivals. */
function withdraw(reply: Reply, field: string): void {
  const own = reply.kind === 'value' && isObject(reply.value) ? reply.value.hookSpecificOutput : undefined;
  if (isObject(own)) delete own[field];
}
