import type * as Js from 'acorn';
import { UNKNOWN } from '../../shell/flow/program.js';
import {
  assign,
  block,
  type Code,
  call,
  constant,
  list,
  member,
  named,
  not,
  operation,
  other,
  THIS,
  type WrittenLiteral,
} from '../code/tree.js';

/** The translation of one file. Functions and classes hold statements, so `statements.ts` says how they are translated. */
export interface Translation {
  literals: WrittenLiteral[];
  functionOf(node: Js.Function, translation: Translation): Code;
  classOf(node: Js.Class, translation: Translation): Code;
}

type Expression = Js.Expression | Js.Pattern | Js.SpreadElement | Js.Super | Js.PrivateIdentifier;

export function expressionOf(node: Expression | null | undefined, translation: Translation): Code {
  if (!node) return constant(undefined, 0);
  const pos = node.start;
  const lower = (child?: Expression | null): Code => expressionOf(child, translation);
  switch (node.type) {
    case 'Identifier':
      return node.name === 'undefined' ? constant(undefined, pos) : named(node.name, pos);
    case 'ThisExpression':
      return named(THIS, pos);
    case 'MetaProperty':
      return named('import.meta', pos);
    case 'Literal':
      if (node.regex) translation.literals.push({ kind: 'regex', text: node.regex.pattern, pos });
      else if (typeof node.value === 'string' && node.value !== '')
        translation.literals.push({ kind: 'text', text: node.value, pos });
      return node.regex || node.value instanceof RegExp || typeof node.value === 'bigint'
        ? other([], pos)
        : constant(node.value, pos);
    case 'TemplateLiteral': {
      const texts = node.quasis.map(({ value }) => value.cooked ?? value.raw);
      translation.literals.push({ kind: 'text', text: texts.join(UNKNOWN), pos });
      return {
        type: 'template',
        parts: texts.flatMap((text, index) => [
          constant(text, pos),
          ...node.expressions.slice(index, index + 1).map(lower),
        ]),
        pos,
      };
    }
    case 'TaggedTemplateExpression':
      return call(lower(node.tag), [lower(node.quasi)]);
    case 'ArrayExpression':
      return node.elements.some((item) => item?.type === 'SpreadElement')
        ? other(node.elements.map(lower), pos)
        : list(node.elements.map(lower), pos);
    case 'ObjectExpression':
      return {
        type: 'object',
        entries: node.properties.map((entry) =>
          entry.type === 'Property'
            ? [keyOf(entry, translation), entry.kind === 'init' ? lower(entry.value) : other([], pos)]
            : [undefined, lower(entry)],
        ),
        pos,
      };
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return translation.functionOf(node, translation);
    case 'ClassExpression':
      return translation.classOf(node, translation);
    case 'MemberExpression':
      return {
        type: 'member',
        object: lower(node.object),
        key: keyOf({ key: node.property, computed: node.computed }, translation),
        pos: node.property.start,
      };
    case 'CallExpression':
    case 'NewExpression':
      return callOf(node, translation);
    case 'ImportExpression':
      return call(named('import', pos), [lower(node.source)]);
    case 'AwaitExpression':
    case 'SpreadElement':
      return lower(node.argument);
    case 'UnaryExpression':
      if (node.operator === '!') return not(lower(node.argument));
      // Of what type a field is says nothing about what it holds.
      return node.operator === 'typeof' ? other([], pos) : other([lower(node.argument)], pos);
    case 'UpdateExpression':
      return assign(lower(node.argument), other([lower(node.argument)], pos));
    case 'BinaryExpression':
      return operation(node.operator, lower(node.left), lower(node.right));
    case 'LogicalExpression':
      return logic(node.operator, lower(node.left), lower(node.right));
    case 'ConditionalExpression':
      return {
        type: 'if',
        test: lower(node.test),
        end: node.test.end,
        yes: lower(node.consequent),
        no: lower(node.alternate),
        pos,
      };
    case 'SequenceExpression':
      return block(node.expressions.map(lower), pos);
    case 'AssignmentExpression': {
      const operator = node.operator.slice(0, -1);
      const combine = /^[&|?]{2}$/.test(operator) ? logic : operation;
      return assignmentTo(
        node.left,
        operator ? combine(operator, lower(node.left), lower(node.right)) : lower(node.right),
        translation,
      );
    }
    default:
      // Optional chains, and TypeScript's `as`, `satisfies` and `!`.
      return 'expression' in node ? lower(node.expression) : other([], pos);
  }
}

function logic(operator: string, left: Code, right: Code): Code {
  return { type: operator === '&&' ? 'and' : 'or', left, right, pos: left.pos };
}

export function keyOf({ key, computed }: { key: Expression; computed: boolean }, translation: Translation): Code {
  return !computed && 'name' in key ? constant(key.name, key.start) : expressionOf(key, translation);
}

function callOf(node: Js.CallExpression | Js.NewExpression, translation: Translation): Code {
  const pos = node.start;
  const callee = expressionOf(node.callee, translation);
  const all = node.arguments.map((arg) => expressionOf(arg, translation));
  const spreadAt = node.arguments.findIndex(({ type }) => type === 'SpreadElement');
  const [handler] = all;
  if (callee.type === 'member' && callee.key.type === 'constant' && callee.key.value === 'catch' && handler)
    return { type: 'try', body: callee.object, handlers: [{ body: call(handler, [other([], pos)]) }], pos };
  if (spreadAt < 0) return { type: 'call', callee, args: all, pos };
  const spread = other(all.slice(spreadAt), pos);
  return { type: 'call', callee, args: [...all.slice(0, spreadAt), spread], named: [['*', other([], pos)]], pos };
}

export function assignmentTo(
  target: Js.Pattern,
  value: Code,
  translation: Translation,
  lives?: 'block' | 'function',
): Code {
  const pos = target.start;
  const whole = named(`<whole at ${pos}>`, pos);
  const part = (pattern: Js.Pattern, from: Code): Code => assignmentTo(pattern, from, translation, lives);
  const apart = (parts: Code[]): Code => block([assign(whole, value, 'block'), ...parts], pos);
  switch (target.type) {
    case 'AssignmentPattern':
      return part(target.left, logic('??', value, expressionOf(target.right, translation)));
    case 'RestElement':
      return part(target.argument, other([value], pos));
    case 'ArrayPattern':
      return apart(
        target.elements.flatMap((item, index) =>
          item ? part(item, item.type === 'RestElement' ? whole : member(whole, index)) : [],
        ),
      );
    case 'ObjectPattern':
      return apart(
        target.properties.map((entry) =>
          entry.type === 'Property'
            ? part(entry.value, { type: 'member', object: whole, key: keyOf(entry, translation), pos: entry.start })
            : part(entry, whole),
        ),
      );
    default:
      return assign(expressionOf(target, translation), value, lives);
  }
}
