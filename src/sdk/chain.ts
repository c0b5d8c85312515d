import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import type { OwnFields } from '../protocol/outcome.js';
import { readReply } from '../protocol/read-reply.js';
import type { Reply } from '../protocol/reply.js';
import { makePlan, type Plan, type PlanContext, type PlannedHook } from '../select/plan.js';

/** Handlers in the order written, wherever their code runs. */
export interface Chain {
  readonly hooks: readonly Hook[];
  /** Runs the handler of `hooks[index]`. It never rejects. */
  call(index: number, input: AnyInput, signal?: AbortSignal): Promise<Reply>;
  /** Saves round trips to code that runs elsewhere. It runs the first at least, and none after one that `mayRewrite`. */
  callMany?(indexes: readonly number[], input: AnyInput, signal?: AbortSignal): Promise<Turn[]>;
}

export interface Turn {
  reply: Reply;
  startedAt: number;
  durationMs: number;
}

export interface Link extends Turn {
  hook: Hook;
}

/** The input field in which later handlers see each kind of rewrite. */
const REWRITES = [
  ['updatedInput', 'tool_input'],
  ['updatedToolOutput', 'tool_response'],
] as const satisfies [keyof OwnFields, string][];

/** Trust and policy were settled for the handlers as a whole, so only matchers and rules are left. */
export function planHandlers(hooks: readonly Hook[], input: AnyInput, places: PlanContext['places']): Plan {
  const ofEvent = hooks.filter(({ event }) => event === input.hook_event_name);
  // As hooks of a session, since those are never taken for twins.
  const standIns = ofEvent.map(asSessionHook);
  const { run, skipped, ...plan } = makePlan(standIns, input, { trusted: true, policy: {}, places });
  const restore = <Entry extends PlannedHook>(entry: Entry): Entry => ({
    ...entry,
    hook: ofEvent[standIns.indexOf(entry.hook)],
  });
  return { ...plan, run: run.map(restore), skipped: skipped.map(restore) };
}

// Selection remembers what it has worked out by the hook's identity, so each keeps one stand-in.
const STAND_INS = new WeakMap<Hook, Hook>();

function asSessionHook(hook: Hook): Hook {
  const standIn = STAND_INS.get(hook) ?? { ...hook, source: { ...hook.source, kind: 'session' } };
  STAND_INS.set(hook, standIn);
  return standIn;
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
  for (let next = 0; next < chain.hooks.length && !signal?.aborted; ) {
    const indexes = planHandlers(chain.hooks.slice(next), input, places).run.map(({ hook }) =>
      chain.hooks.indexOf(hook),
    );
    if (indexes[0] === undefined) break;
    const turns = await (chain.callMany?.(indexes, input, signal) ?? takeTurn(chain, indexes[0], input, signal));
    for (const turn of [turns].flat()) {
      next = (indexes.shift() as number) + 1;
      const link = { ...turn, hook: chain.hooks[next - 1] as Hook };
      if (mayRewrite(link.reply)) input = applyRewrites(link, input, links);
      links.push(link);
    }
  }
  return links;
}

export async function takeTurn(
  chain: Pick<Chain, 'call'>,
  index: number,
  input: AnyInput,
  signal?: AbortSignal,
): Promise<Turn> {
  // A new process would have to load `performance` first.
  const [startedAt, began] = [Date.now(), process.uptime()];
  const reply = await chain.call(index, input, signal);
  return { reply, startedAt, durationMs: (process.uptime() - began) * 1000 };
}

export function mayRewrite(reply: Reply): boolean {
  return REWRITES.some(([field]) => field in ownOutputOf(reply));
}

function ownOutputOf(reply: Reply): JsonObject {
  const own = reply.kind === 'value' && isObject(reply.value) ? reply.value.hookSpecificOutput : undefined;
  return isObject(own) ? own : {};
}

function applyRewrites({ hook, reply }: Link, input: AnyInput, earlier: readonly Link[]): AnyInput {
  const { fields } = readReply(hook, input, reply);
  const rewritten = { ...input };
  for (const [field, seenAs] of REWRITES) {
    if (fields[field] === undefined) continue;
    rewritten[seenAs] = fields[field];
    // This rewrite holds the earlier ones, so they must not count as its rivals.
    for (const link of earlier) delete ownOutputOf(link.reply)[field];
  }
  return rewritten;
}
