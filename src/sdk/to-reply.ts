import { canBlock, EVENTS, type EventFacts, type EventName } from '../protocol/events.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject, type JsonObject } from '../protocol/json.js';
import { ownOutputFields } from '../protocol/outputs.js';
import { failure, type Reply } from '../protocol/reply.js';
import { excerpt } from '../protocol/text.js';
import type * as Builders from './replies.js';
import { BUILT_FIELDS, type Intent } from './replies.js';

type Kind = Exclude<keyof typeof Builders, 'BUILT_FIELDS'>;

interface Draft {
  common: JsonObject;
  own: JsonObject;
}

interface Rule {
  accepts(facts: EventFacts, event: EventName): boolean;
  takes?: 'text' | 'object';
  write(value: unknown, input: AnyInput): Partial<Draft>;
}

const decides = (facts: EventFacts): boolean => facts.block === 'denies' || facts.answersRequest === true;
const gatesTool = (facts: EventFacts): boolean => facts.block === 'denies' && facts.tool === true;
const merged = (base: unknown, changes: unknown): unknown =>
  isObject(base) && isObject(changes) ? { ...base, ...changes } : changes;

function permission(behavior: string): Rule['write'] {
  return (reason, input) => {
    if (!EVENTS[input.hook_event_name].answersRequest)
      return { own: { permissionDecision: behavior, permissionDecisionReason: reason } };
    return behavior === 'deny'
      ? { own: { decision: { behavior, message: reason } } }
      : { own: { decision: { behavior } }, common: { systemMessage: reason } };
  };
}

const RULES: Record<Kind, Rule> = {
  deny: { accepts: decides, takes: 'text', write: permission('deny') },
  allow: { accepts: decides, takes: 'text', write: permission('allow') },
  ask: { accepts: (facts) => facts.block === 'denies' && !facts.allowOnly, takes: 'text', write: permission('ask') },
  defer: { accepts: gatesTool, write: permission('defer') },
  rewrite: {
    accepts: gatesTool,
    takes: 'object',
    write: (changes, input) => ({ own: { updatedInput: merged(input.tool_input, changes) } }),
  },
  replaceOutput: {
    accepts: (_, event) => ownOutputFields(event).includes('updatedToolOutput'),
    write: (output, input) => ({ own: { updatedToolOutput: merged(input.tool_response, output) } }),
  },
  context: {
    accepts: (facts) => facts.context === true,
    takes: 'text',
    write: (text) => ({ own: { additionalContext: text } }),
  },
  block: {
    accepts: (facts) => canBlock(facts) || (facts.block === 'tells' && facts.told === 'model'),
    takes: 'text',
    write: (reason) => ({ common: { decision: 'block', reason } }),
  },
  halt: {
    accepts: (facts) => facts.halts === true,
    takes: 'text',
    write: (stopReason) => ({ common: { continue: false, stopReason } }),
  },
  message: { accepts: () => true, takes: 'text', write: (text) => ({ common: { systemMessage: text } }) },
  // Only plain stdout can carry these.
  instructions: { accepts: (facts) => facts.plain === 'instructions', takes: 'text', write: () => ({}) },
  set: {
    accepts: () => true,
    takes: 'object',
    write(fields) {
      const { terminalSequence, ...own } = fields as JsonObject;
      return { common: { terminalSequence }, own };
    },
  },
};

type AnyIntent = Intent<Kind, unknown>;

function isIntent(value: unknown): value is AnyIntent {
  return isObject(value) && typeof value.reply === 'string' && Object.hasOwn(RULES, value.reply);
}

export function buildersFor(event: EventName): string[] {
  return Object.entries(RULES).flatMap(([kind, { accepts }]) => (accepts(EVENTS[event], event) ? [kind] : []));
}

/** Writes what a handler returned as its event wants it. Compiling checks no types, so their rules hold here too. */
export function toReply(returned: unknown, input: AnyInput): Reply {
  const event = input.hook_event_name;
  const intents = [returned].flat().filter((entry) => entry !== undefined && entry !== null);
  const refuse = (problem: string): Reply =>
    failure('invalid-output', problem, `On ${event}, return nothing or ${buildersFor(event).join('(), ')}().`);
  if (!intents.every(isIntent)) {
    const stranger = JSON.stringify(intents.find((entry) => !isIntent(entry))) ?? 'a function';
    return refuse(`returned ${excerpt(stranger, 60)}, which no reply builder made`);
  }
  if (intents.length === 0) return { kind: 'value', value: undefined };
  const misuse = intents.map((intent) => findMisuse(intent, intents, event)).find(Boolean);
  if (misuse) return refuse(misuse);
  if (intents[0]?.reply === 'instructions') return { kind: 'output', stdout: String(intents[0].value ?? '') };

  const draft: Draft = { common: {}, own: {} };
  for (const { reply, value } of intents) {
    const { common, own } = RULES[reply].write(value, input);
    const clash = add(draft.common, common) ?? add(draft.own, own);
    if (clash) return failure('invalid-output', `returned two replies that both set ${clash}`, 'Return one of them.');
  }
  const specific = Object.keys(draft.own).length > 0 ? { hookEventName: event, ...draft.own } : undefined;
  // Through JSON, as it will reach the agent: what cannot be written fails this handler and no other.
  return { kind: 'value', value: JSON.parse(JSON.stringify({ ...draft.common, hookSpecificOutput: specific })) };
}

function findMisuse({ reply, value }: AnyIntent, all: readonly AnyIntent[], event: EventName): string | undefined {
  const { accepts, takes } = RULES[reply];
  if (!accepts(EVENTS[event], event)) return `returned ${reply}(), which has no effect on ${event}`;
  if (takes === 'text' && value !== undefined && typeof value !== 'string') return `gave ${reply}() no string`;
  if (takes === 'object' && !isObject(value)) return `gave ${reply}() no object`;
  if (reply === 'instructions' && all.length > 1) return 'returned instructions() beside another reply';
  const settable = ['terminalSequence', ...ownOutputFields(event)];
  const foreign = Object.keys(reply === 'set' ? (value as JsonObject) : {}).find(
    (field) => !settable.includes(field) || BUILT_FIELDS.some((built) => built === field),
  );
  return foreign && `gave set() the field "${foreign}", which it cannot set on ${event}`;
}

const ADDING_UP = ['additionalContext', 'systemMessage'];

/** Returns the name of a field that is set already, if there is one. */
function add(target: JsonObject, fields: JsonObject = {}): string | undefined {
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    if (name in target && !ADDING_UP.includes(name)) return name;
    target[name] = name in target ? `${target[name]}\n\n${value}` : value;
  }
  return undefined;
}
