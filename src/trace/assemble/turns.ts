import { type Fact, isExact } from '../facts/fact.js';
import { agentKey, type Draft, type OwnerOf, ROOT, summarise } from './draft.js';
import { endingByLastAnswer, endingOf } from './ending.js';
import { bestTimed } from './order.js';
import { splitTurns, type Turn } from './split-turns.js';

/** Claude Code hands a background task's report to the model as a prompt in this form. */
const TASK_REPORT = /^<task-notification>/;

function draftTurn({ promptId, prompts, facts }: Turn, index: number, isOver: boolean): Draft {
  const prompt = bestTimed(prompts);
  const first = prompt ?? facts[0];
  const ending = endingOf(facts) ?? (isOver ? endingByLastAnswer(facts) : undefined);
  const isReport = TASK_REPORT.test(prompt?.text ?? '');
  const awaitsTranscript = ending?.isExact && !ending.isFinal && !isOver && !facts.every(isExact);
  return {
    key: `turn:${promptId ?? prompt?.entryId ?? first.at}`,
    parent: ROOT,
    kind: 'turn',
    name: `Turn ${index + 1}`,
    summary: isReport ? 'A background task reports' : summarise(prompt?.text),
    status: ending?.status ?? 'unfinished',
    start: first.at,
    end: ending?.end ?? first.at,
    approximate: !prompt || !isExact(prompt) || ending?.isExact === false,
    provisional: awaitsTranscript || undefined,
    sourceId: promptId,
    input: prompt?.text,
    output: ending?.text,
    details: isReport ? { startedBy: 'background task' } : undefined,
  };
}

/** These also happen between turns, and then belong to the conversation. */
function canStandAlone(fact: Fact): boolean {
  return (
    fact.type === 'compact-start' || fact.type === 'compact-end' || (fact.type === 'hook' && fact.run !== undefined)
  );
}

export function draftTurns(facts: readonly Fact[], hasEnded: boolean): { turns: Draft[]; ownerOf: OwnerOf } {
  const owners = new Map<Fact, Draft>();
  const turns = splitTurns(facts).map((turn, index, all) => {
    const draft = draftTurn(turn, index, hasEnded || index < all.length - 1);
    for (const fact of turn.facts) {
      const isAfter = draft.status !== 'unfinished' && fact.at > draft.end;
      if (!(isAfter && canStandAlone(fact))) owners.set(fact, draft);
    }
    return draft;
  });
  return {
    turns,
    ownerOf: (fact) => (fact.agentId === undefined ? (owners.get(fact)?.key ?? ROOT) : agentKey(fact.agentId)),
  };
}
