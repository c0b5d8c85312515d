import type { Location } from '../../protocol/diagnostic.js';
import type { AnyInput } from '../../protocol/inputs.js';
import { isObject, type JsonObject, tryParseJson } from '../../protocol/json.js';
import { readReply } from '../../protocol/read-reply.js';
import type { Reply } from '../../protocol/reply.js';
import type { Verdict } from '../../protocol/verdict.js';
import { readObjectLiteral } from '../../shell/flow/object-literal.js';
import { mentions, type Program, type SeenCommand, UNKNOWN } from '../../shell/flow/program.js';
import type { Entry } from '../setup/setup.js';
import { type Foreign, foreignCode } from './foreign.js';
import { printsOf } from './prints.js';

/** A JSON object that the hook is seen to print. */
export interface Literal {
  value: JsonObject;
  at: Location;
  command: SeenCommand;
  /** It is printed on every run. */
  always: boolean;
}

export function literalsOf(program: Program): Literal[] {
  const inShell = printsOf(program).flatMap((command): Literal[] => {
    const value = parseWithUnknowns(command.printed);
    const always = command.before.conditions.length === 0;
    return isObject(value) ? [{ value, at: command.source.locate(command.node.pos), command, always }] : [];
  });
  return [...inShell, ...foreignCode(program).flatMap(foreignLiterals)];
}

/** An unknown that stands where a value belongs is read as a string. */
export function parseWithUnknowns(text: string): unknown {
  return tryParseJson(
    text.replace(/"(?:[^"\\]|\\.)*"|\uE000/gs, (match) => (match === UNKNOWN ? `"${UNKNOWN}"` : match)),
  );
}

const PRINTS_OBJECT =
  /\b(?:(?:console\.log|process\.stdout\.write)\(\s*JSON\.stringify|(?:print|sys\.stdout\.write)\(\s*json\.dumps|(json\.dump))\(\s*(?:(?=\{)|(\w+)(?=\s*[,)]))/g;

function foreignLiterals({ command, source, code }: Foreign): Literal[] {
  if (command.stdout !== 'stdout') return [];
  return [...code.matchAll(PRINTS_OBJECT)].flatMap(({ 0: call, 1: takesStream, 2: variable, index }) => {
    const after = index + call.length;
    const literal = variable ? assignedJustBefore(variable, code.slice(0, index)) : readObjectLiteral(code, after);
    const rest = /^[^\n;]*(?:\n\s*[,)f][^\n;]*)*/.exec(code.slice(variable ? after : literal?.end))?.[0] ?? '';
    if (!literal || (takesStream ? !rest.includes('sys.stdout') : /file\s*=/.test(rest))) return [];
    const always = command.before.conditions.length === 0 && !/\bif\b/.test(code);
    return [{ value: literal.value, at: source.locate(index), command, always }];
  });
}

/** The literal that the statement before the print gives to this variable, so that nothing can have changed it. */
function assignedJustBefore(variable: string, before: string): ReturnType<typeof readObjectLiteral> {
  const assignment = [...before.matchAll(new RegExp(`(?<![\\w.])${variable}\\s*=\\s*(?=\\{)`, 'g'))].at(-1);
  const literal = assignment && readObjectLiteral(before, assignment.index + assignment[0].length);
  return literal && /^[\s;]*$/.test(before.slice(literal.end)) ? literal : undefined;
}

/** What the engine would make of this reply from this hook. */
export function verdictOn({ hook }: Entry, reply: Reply): Verdict {
  const input: AnyInput = {
    hook_event_name: hook.event,
    session_id: '',
    transcript_path: '',
    cwd: '',
    tool_name: 'mcp__',
  };
  return readReply(hook, input, reply);
}

/** An event name that is computed is taken to be the right one. */
export function withEventName({ hook }: Entry, { value }: Literal): JsonObject {
  const own = value.hookSpecificOutput;
  const isComputed = isObject(own) && own.hookEventName === UNKNOWN;
  return isComputed ? { ...value, hookSpecificOutput: { ...own, hookEventName: hook.event } } : value;
}

export function verdictOnLiteral(entry: Entry, literal: Literal): Verdict {
  return verdictOn(entry, { kind: 'value', value: withEventName(entry, literal) });
}

/** Code that looks at the event's name may serve several events, so a part of it need not suit this one. */
export function servesSeveralEvents({ program }: Entry): boolean {
  return mentions(program, /hook_event_name/);
}
