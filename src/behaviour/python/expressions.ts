import {
  assign,
  block,
  type Code,
  type CodeOf,
  call,
  constant,
  ITEM,
  list,
  member,
  named,
  not,
  operation,
  other,
} from '../code/tree.js';
import { childNamed, itemsOf, splitAt, textOf } from './nodes.js';
import type { Node } from './parse.js';
import { stringOf } from './strings.js';

export function expressionOf(node?: Node): Code {
  if (!node) return other([], 0);
  const { name, pos, children } = node;
  const [first, second, third] = children;
  switch (name) {
    case 'VariableName':
      return named(textOf(node), pos);
    case 'Number':
      return /^\d+$/.test(textOf(node)) ? constant(Number(textOf(node)), pos) : other([], pos);
    case 'Boolean':
      return constant(textOf(node) === 'True', pos);
    case 'None':
      return constant(null, pos);
    case 'String':
    case 'FormatString':
      return stringOf(node, expressionOf);
    case 'ContinuedString':
      return { type: 'template', parts: children.map(expressionOf), pos };
    case 'ParenthesizedExpression':
    case 'AwaitExpression':
      return expressionOf(second);
    case 'NamedExpression':
      return assignmentTo(children.slice(0, 1), expressionOf(third));
    case 'UnaryExpression':
      return first?.name === 'not' ? negation(second) : other([expressionOf(second)], pos);
    case 'BinaryExpression':
      return binary(node, expressionOf(first));
    case 'ConditionalExpression':
      return {
        type: 'if',
        test: expressionOf(third),
        end: third?.end ?? pos,
        yes: expressionOf(first),
        no: expressionOf(children[4]),
        pos,
      };
    case 'LambdaExpression':
      return {
        type: 'function',
        params: paramsOf(splitAt(childNamed(node, 'ParamList')?.children ?? [], ',')),
        body: { type: 'return', value: expressionOf(children.at(-1)), pos },
        pos,
      };
    case 'MemberExpression':
      return memberOf(node);
    case 'CallExpression':
      return callOf(node);
    case 'TupleExpression':
    case 'ArrayExpression':
    case 'SetExpression':
      return listOf(itemsOf(node), pos);
    case 'DictionaryExpression':
      return {
        type: 'object',
        entries: itemsOf(node).map((item) => [
          item.length === 3 ? expressionOf(item[0]) : undefined,
          expressionOf(item.at(-1)),
        ]),
        pos,
      };
    default:
      return name.includes('Comprehension')
        ? comprehension(children.slice(1, -1), pos)
        : other(children.map(expressionOf), pos);
  }
}

/** One expression, or a tuple without parentheses. */
export function expressionsOf(nodes: readonly Node[]): Code {
  return nodes.length > 1 ? listOf(splitAt(nodes, ','), nodes[0]?.pos ?? 0) : expressionOf(nodes[0]);
}

function listOf(items: readonly Node[][], pos: number): Code {
  const values = items.map((item) => expressionOf(item.at(-1)));
  return items.some((item) => item.length > 1) ? other(values, pos) : list(values, pos);
}

/** The parser lets `not` reach over `and` and `or`, which Python does not. */
function negation(node?: Node): Code {
  const isLogic = node?.name === 'BinaryExpression' && /^(?:and|or)$/.test(node.children[1]?.name ?? '');
  return isLogic ? binary(node, negation(node.children[0])) : not(expressionOf(node));
}

function binary({ children, pos }: Node, left: Code): Code {
  const operator = children.slice(1, -1).map(textOf).join(' ');
  const right = expressionOf(children.at(-1));
  if (operator === 'and' || operator === 'or') return { type: operator, left, right, pos };
  if (operator === 'not in') return not(operation('in', left, right));
  if (operator === '/') return call(named('os.path.join', pos), [left, right]);
  if (operator === '%' && left.type === 'constant') {
    const pieces = String(left.value).split(/%(?:\(\w+\))?[-\d.]*[a-z]/);
    const value: Code = /%s/.test(String(left.value)) ? right : other([right], pos);
    return { type: 'template', parts: pieces.flatMap((piece) => [value, constant(piece, pos)]).slice(1), pos };
  }
  return operation({ is: '==', 'is not': '!=' }[operator] ?? operator, left, right);
}

function memberOf({ children: [owner, ...rest], pos }: Node): Code {
  const object = expressionOf(owner);
  const [opening, key] = rest[0]?.name === 'Subscript' ? rest[0].children : rest;
  if (opening?.name === '.')
    return { type: 'member', object, key: constant(textOf(key), pos), isAttribute: true, pos: key?.pos ?? pos };
  const [, from] = /^(\d+):$/.exec(textOf(key)) ?? [];
  if (from) return call(member(object, 'slice'), [constant(Number(from), pos)]);
  if (key?.name === 'Slice') return call(member(object, 'slice'), [other([], pos)]);
  return { type: 'member', object, key: expressionOf(key), pos: key?.pos ?? pos };
}

function callOf({ children: [callee, argList], pos }: Node): Code {
  const inside = argList?.children.slice(1, -1) ?? [];
  if (inside.some(({ name }) => name === 'for')) return call(expressionOf(callee), [comprehension(inside, pos)]);
  const args: Code[] = [];
  const names: [string, Code][] = [];
  for (const [first, ...rest] of splitAt(inside, ',')) {
    if (rest.length === 0) args.push(expressionOf(first));
    else names.push([first?.name === 'VariableName' ? textOf(first) : '*', expressionOf(rest.at(-1))]);
  }
  return { type: 'call', callee: expressionOf(callee), args, named: names, pos };
}

function comprehension(nodes: readonly Node[], pos: number): Code {
  const [results = [], ...clauses] = splitAt(
    nodes.filter(({ name }) => name !== 'async'),
    'for',
  );
  return clauses.reduceRight(
    (inner: Code, clause) => {
      const [targets = [], rest = []] = splitAt(clause, 'in');
      const [over = [], ...filters] = splitAt(rest, 'if');
      const body = block(
        [assignmentTo(targets, named(ITEM, pos), 'block'), other([...filters.map(expressionsOf), inner], pos)],
        pos,
      );
      return { type: 'loop', over: expressionsOf(over), body, pos };
    },
    other(results.map(expressionOf), pos),
  );
}

export function assignmentTo(targets: readonly Node[], value: Code, lives: 'block' | 'function' = 'function'): Code {
  const [only] = targets;
  const isGroup = targets.length === 1 && /^(?:Tuple|Array)Expression$/.test(only?.name ?? '');
  if (targets.length === 1 && !isGroup) return assign(expressionOf(only), value, lives);
  const whole = named(`<tuple at ${value.pos}>`, value.pos);
  const items = isGroup ? itemsOf(only) : splitAt(targets, ',');
  const hasRest = items.some((item) => item.length > 1);
  const parts = items.map((item, index) =>
    assignmentTo(item.slice(-1), hasRest ? other([whole], value.pos) : member(whole, index), lives),
  );
  return block([assign(whole, value, 'block'), ...parts], value.pos);
}

export function paramsOf(items: readonly Node[][]): CodeOf<'function'>['params'] {
  return items.flatMap((item) => {
    const name = item.find((node) => node.name === 'VariableName');
    const hasDefault = item.some((node) => node.name === 'AssignOp');
    return name
      ? {
          name: `${name === item[0] ? '' : '*'}${textOf(name)}`,
          fallback: hasDefault ? expressionOf(item.at(-1)) : undefined,
        }
      : [];
  });
}
