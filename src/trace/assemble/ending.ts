import { type Fact, isExact, ofType } from '../facts/fact.js';
import type { SpanStatus } from '../types.js';
import { firstKnown } from './draft.js';

export interface Ending {
  status: SpanStatus;
  end: number;
  isExact: boolean;
  isFinal: boolean;
  text?: string;
}

/** How a turn or a subagent ended: by the stops that no further work followed. Undefined while it goes on. */
export function endingOf(facts: readonly Fact[]): Ending | undefined {
  const seen = new Set<string>();
  let stops: Fact<'stop'>[] = [];
  for (const fact of facts) {
    if (fact.type === 'stop') stops.push(fact);
    if (fact.type === 'resume') stops = [];
    if (fact.type !== 'tool-start' && fact.type !== 'model') continue;
    // A second report of the same work is no sign that the agent went on.
    const work = fact.type === 'model' ? `model:${fact.messageId}` : `tool:${fact.toolId}`;
    if (!seen.has(work)) stops = [];
    seen.add(work);
  }
  const last = stops.findLast(isExact) ?? stops.at(-1);
  if (!last) return undefined;
  return {
    status: stops.find(({ status }) => status !== 'ok')?.status ?? 'ok',
    end: last.at,
    isExact: isExact(last),
    isFinal: stops.some(({ isFinal }) => isFinal),
    text: firstKnown(stops.toReversed(), 'text'),
  };
}

/** For work that is known to be over though nothing stopped it, as when a transcript gives no stop reasons. */
export function endingByLastAnswer(facts: readonly Fact[]): Ending | undefined {
  const last = ofType(facts, 'model', 'tool-start', 'tool-end', 'resume').at(-1);
  if (last?.type !== 'model' || last.stopReason === 'tool_use') return undefined;
  return { status: 'ok', end: last.at, isExact: false, isFinal: true, text: last.text };
}
