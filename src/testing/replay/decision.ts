import { isDeepStrictEqual } from 'node:util';
import { diagnose, formatLocation } from '../../protocol/diagnostic.js';
import { tryParseJson, valueAt } from '../../protocol/json.js';
import type { HookRun, Outcome } from '../../protocol/outcome.js';
import type { Reply } from '../../protocol/reply.js';
import { decidersOf } from '../deciders.js';
import type { Played } from './groups.js';

/** What hooks can do to a call. One call can be both asked about and rewritten. */
export const EFFECTS = ['blocked', 'halted', 'asked', 'rewritten', 'allowed'] as const;
export type Effect = (typeof EFFECTS)[number];

export interface Act {
  effect: Effect;
  /** The hooks that did it. */
  by: HookRun[];
}

export function actsOf({ past, outcome }: Played): Act[] {
  const { blocked, halted, permission, updatedInput } = outcome;
  const isRewritten = updatedInput !== undefined && !isDeepStrictEqual(updatedInput, past.fields.tool_input);
  const acts: (Act | false)[] = [
    blocked && { effect: 'blocked', by: decidersOf(outcome) },
    halted && !blocked && { effect: 'halted', by: whoSet('continue', outcome) },
    permission === 'ask' && { effect: 'asked', by: decidersOf(outcome) },
    isRewritten && { effect: 'rewritten', by: whoSet('updatedInput', outcome) },
    permission === 'allow' && { effect: 'allowed', by: decidersOf(outcome) },
  ];
  return acts.filter((act) => act !== false);
}

/** The fields whose author is wanted, and whether a reply sets each. */
const TRACED_FIELDS = {
  continue: (reply: unknown): boolean => valueAt(reply, 'continue') === false,
  updatedInput: (reply: unknown): boolean => valueAt(reply, 'hookSpecificOutput.updatedInput') !== undefined,
};

/** A handler has no stdout to show what it set, so a note on its reply says it. */
export function noteFieldsSet(reply: Reply): Reply {
  const notes = Object.entries(TRACED_FIELDS)
    .filter(([, isSetBy]) => reply.kind === 'value' && isSetBy(reply.value))
    .map(([field]) => diagnose('info', 'field-set', field));
  return { ...reply, diagnostics: [...(reply.diagnostics ?? []), ...notes] };
}

/** An outcome does not say which hook set a field. That hook's output does, or the note on a handler. */
function whoSet(field: keyof typeof TRACED_FIELDS, { hooks, diagnostics }: Outcome): HookRun[] {
  const noted = diagnostics
    .filter(({ rule, message }) => rule === 'field-set' && message === field)
    .map(formatLocation);
  return hooks.filter(
    ({ stdout, source }) => noted.includes(formatLocation(source)) || TRACED_FIELDS[field](tryParseJson(stdout.trim())),
  );
}

export function reasonOf({ toModel, toUser }: Outcome, run: HookRun | undefined): string {
  return [...toModel, ...toUser].find(({ hook }) => hook === run?.hook)?.text ?? '';
}

/** The decision in words. The reason is no part of it, since rewording a message changes nothing. */
export function describeActs(acts: readonly Act[]): string {
  return acts.map(({ effect }) => effect).join(' and ') || 'no objection';
}

export function isSameDecision(a: Played, b: Played): boolean {
  const inputOf = ({ past, outcome }: Played): unknown => outcome.updatedInput ?? past.fields.tool_input;
  return describeActs(actsOf(a)) === describeActs(actsOf(b)) && isDeepStrictEqual(inputOf(a), inputOf(b));
}
