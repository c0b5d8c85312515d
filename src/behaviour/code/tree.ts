import type { Literal } from '../facts.js';

/** Python, JavaScript and jq are brought to this one small language, so that one reader follows them all. */
export type Code = { pos: number } & (
  | { type: 'constant'; value: Primitive }
  | { type: 'name'; name: string }
  | { type: 'template'; parts: Code[] }
  /** Any operation that is not followed. Its result is computed from its parts. */
  | { type: 'other'; parts: Code[] }
  /** An attribute in Python is never a key of JSON. */
  | { type: 'member'; object: Code; key: Code; isAttribute?: boolean }
  | { type: 'call'; callee: Code; args: Code[]; named?: [string, Code][] }
  /** An entry without a key is spread in. */
  | { type: 'object'; entries: [Code | undefined, Code][]; shape?: 'list' | 'class' }
  | { type: 'function'; params: { name: string; fallback?: Code }[]; body: Code }
  | { type: 'not'; operand: Code }
  | { type: 'and' | 'or'; left: Code; right: Code }
  | { type: 'equal' | 'in' | 'greater'; left: Code; right: Code }
  /** Where a name that is assigned to lives: in this block, in this function, or wherever it is already. */
  | { type: 'assign'; target: Code; value: Code; lives?: 'block' | 'function' }
  /** `part` is one thing that the module exports. */
  | { type: 'import'; module: string; part?: string }
  | { type: 'global'; names: string[] }
  | { type: 'block'; body: Code[]; isScope?: boolean }
  | { type: 'if'; test: Code; end: number; yes: Code; no?: Code }
  /** The body finds each item under the name `ITEM`. */
  | { type: 'loop'; over: Code; body: Code }
  | { type: 'try'; body: Code; afterwards?: Code; handlers: Handler[]; last?: Code }
  /** A case of a `switch`, which `break` leaves. */
  | { type: 'breakable'; body: Code }
  | { type: 'return'; value?: Code }
  | { type: 'throw'; value?: Code }
  /** A call whose result is thrown away. */
  | { type: 'discard'; value: Code }
  | { type: 'break' }
);

export type CodeOf<Type extends Code['type']> = Code & { type: Type };
export type Primitive = string | number | boolean | null | undefined;

export interface Handler {
  body: Code;
  /** In Python an exit is an exception too. */
  catchesExit?: boolean;
}

/** Names that no program can have. */
export const ITEM = '<item>';
export const EXPORTS = '<exports>';
export const THIS = '<this>';

export type WrittenLiteral = Omit<Literal, 'at'> & { pos: number };

export type Parsed =
  | { code: Code; literals: WrittenLiteral[]; moduleSyntaxAt?: number }
  | { problem: string; pos: number }
  /** The parser does not get through, which may be its own fault. */
  | { isUnclear: true };

export const constant = (value: Primitive, pos: number): Code => ({ type: 'constant', value, pos });
export const named = (name: string, pos: number): Code => ({ type: 'name', name, pos });
export const other = (parts: Code[], pos: number): Code => ({ type: 'other', parts, pos });
export const block = (body: Code[], pos: number): Code => ({ type: 'block', body, pos });
export const not = (operand: Code): Code => ({ type: 'not', operand, pos: operand.pos });
export const call = (callee: Code, args: Code[]): Code => ({ type: 'call', callee, args, pos: callee.pos });

export function member(object: Code, key: Primitive, pos = object.pos): Code {
  return { type: 'member', object, key: constant(key, pos), pos };
}

export function assign(target: Code, value: Code, lives?: 'block' | 'function'): Code {
  return { type: 'assign', target, value, lives, pos: target.pos };
}

export function list(items: Code[], pos: number): Code {
  return { type: 'object', shape: 'list', entries: items.map((item, index) => [constant(index, pos), item]), pos };
}

/** A comparison or a sum, by an operator that the three languages share. */
export function operation(operator: string, left: Code, right: Code): Code {
  const { pos } = left;
  if (/^===?$/.test(operator)) return { type: 'equal', left, right, pos };
  if (/^!==?$/.test(operator)) return not({ type: 'equal', left, right, pos });
  if (operator === '>' || operator === '>=') return { type: 'greater', left, right, pos };
  if (operator === '<' || operator === '<=') return { type: 'greater', left: right, right: left, pos };
  if (operator === 'in') return { type: 'in', left, right, pos };
  return operator === '+' ? { type: 'template', parts: [left, right], pos } : other([left, right], pos);
}
