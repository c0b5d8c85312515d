import { groupBy } from '../../common/lists.js';
import { type Fact, isExact, ofType } from '../facts/fact.js';
import type { Tokens } from '../types.js';
import { type Draft, firstKnown, type OwnerOf, summarise } from './draft.js';

/** A transcript says when an answer came, not when it was asked for. That is taken to be the agent's last act before it. */
function requestTimes(facts: readonly Fact[]): Map<string, number> {
  const times = new Map<string, number>();
  const lastActs = new Map<string | undefined, number>();
  for (const fact of facts) {
    if (fact.type === 'model' && !times.has(fact.messageId))
      times.set(fact.messageId, lastActs.get(fact.agentId) ?? fact.at);
    // A tool can start while the answer that asks for it is still being written down.
    if (fact.type !== 'tool-start' && fact.type !== 'permission') lastActs.set(fact.agentId, fact.at);
  }
  return times;
}

/** One message spans several entries, each of which repeats its usage so far. */
export function draftModelCalls(facts: readonly Fact[], ownerOf: OwnerOf): Draft[] {
  const requested = requestTimes(facts);
  return [...groupBy(ofType(facts, 'model'), ({ messageId }) => messageId)].map(([messageId, parts]) => {
    const [first] = parts;
    const most = (count: keyof Tokens): number => parts.reduce((max, { tokens }) => Math.max(max, tokens[count]), 0);
    // A record has the whole text, which a transcript has in pieces.
    const whole = parts.find((part) => isExact(part) && part.text)?.text;
    const text = whole ?? [...new Set(parts.map((part) => part.text))].filter(Boolean).join('\n');
    const measured = firstKnown(parts.filter(isExact), 'measured') ?? firstKnown(parts, 'measured');
    return {
      key: `model:${messageId}`,
      parent: ownerOf(first),
      kind: 'model',
      name: first.model,
      summary: summarise(text),
      status: 'ok',
      start: measured?.start ?? requested.get(messageId) ?? first.at,
      end: measured?.end ?? (parts.at(-1) ?? first).at,
      approximate: !measured,
      sourceId: messageId,
      agentId: first.agentId,
      tokens: {
        input: most('input'),
        output: most('output'),
        cacheRead: most('cacheRead'),
        cacheWrite: most('cacheWrite'),
      },
      output: text || undefined,
      details: { stopReason: firstKnown(parts.toReversed(), 'stopReason'), provider: firstKnown(parts, 'provider') },
    };
  });
}
