import { isDeepStrictEqual } from 'node:util';
import type { Fact } from '../facts/fact.js';

type CallFact = Fact<'tool-start' | 'permission' | 'tool-end' | 'hook'>;

interface Call {
  id: string;
  input: unknown;
  isOpen: boolean;
  wasAsked: boolean;
}

/** How many of a tool's latest calls are searched, which keeps assembly linear. */
const REMEMBERED = 64;

function findCall(calls: readonly Call[], fact: CallFact): Call | undefined {
  const free = fact.type === 'permission' ? calls.filter(({ wasAsked }) => !wasAsked) : calls;
  const isSame = ({ input }: Call): boolean => isDeepStrictEqual(input, fact.toolInput);
  // A hook can rewrite the input, and a background hook can start after its call has ended.
  return (
    free.find((call) => call.isOpen && isSame(call)) ??
    calls.findLast(isSame) ??
    free.find(({ isOpen }) => isOpen) ??
    (fact.type === 'hook' ? calls.at(-1) : undefined)
  );
}

function isAboutCall(fact: Fact): fact is CallFact {
  return 'toolId' in fact || 'toolName' in fact;
}

/** Gives each fact that names a tool but no call the id of the call that it is about. */
export function identifyCalls(facts: readonly Fact[]): Fact[] {
  const byId = new Map<string, Call>();
  const byTool = new Map<string, Call[]>();
  return facts.map((fact) => {
    if (!isAboutCall(fact) || (fact.toolId ?? fact.toolName) === undefined) return fact;
    const tool = `${fact.agentId}:${fact.toolName}`;
    const recent = byTool.get(tool) ?? [];
    const id =
      fact.toolId ??
      (fact.type === 'tool-start' ? undefined : findCall(recent, fact)?.id) ??
      `${fact.toolName}@${fact.at}`;

    let call = byId.get(id);
    if (!call && (fact.type === 'tool-start' || fact.type === 'tool-end')) {
      call = { id, input: fact.toolInput, isOpen: true, wasAsked: false };
      byId.set(id, call);
      byTool.set(tool, [...recent.slice(1 - REMEMBERED), call]);
    }
    if (call && fact.type === 'tool-end') call.isOpen = false;
    if (call && fact.type === 'permission') call.wasAsked = true;
    return id === fact.toolId ? fact : { ...fact, toolId: id };
  });
}
