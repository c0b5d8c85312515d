import { assign, block, type Code, constant, type Handler, ITEM, named, operation, other, THIS } from '../code/tree.js';
import { assignmentTo, expressionOf, expressionsOf, paramsOf } from './expressions.js';
import { childNamed, itemsOf, splitAt, textOf } from './nodes.js';
import type { Node } from './parse.js';

const isDocstring = ({ name, children }: Node): boolean =>
  name === 'ExpressionStatement' && children[0]?.name === 'String';

export function statementsOf(body?: Node): Code[] {
  return (body?.children ?? []).filter((node) => node.children.length > 0 && !isDocstring(node)).map(statementOf);
}

const bodyOf = (body?: Node): Code => block(statementsOf(body), body?.pos ?? 0);

function statementOf(node: Node): Code {
  const { name, pos, children } = node;
  const rest = children.slice(1);
  switch (name) {
    case 'StatementGroup':
      return bodyOf(node);
    case 'ExpressionStatement':
      return { type: 'discard', value: expressionsOf(children), pos };
    case 'AssignStatement': {
      const sides = splitAt(
        children.filter((child) => child.name !== 'TypeDef'),
        'AssignOp',
      );
      const value = expressionsOf(sides.pop() ?? []);
      return sides.length === 0
        ? block([], pos)
        : sides.reduceRight((inner, targets) => assignmentTo(targets, inner), value);
    }
    case 'UpdateStatement':
      return assignmentTo(
        children.slice(0, 1),
        operation(textOf(children[1]).slice(0, -1), expressionOf(children[0]), expressionsOf(children.slice(2))),
      );
    case 'ReturnStatement':
      return { type: 'return', value: rest.length > 0 ? expressionsOf(rest) : undefined, pos };
    case 'RaiseStatement':
      return { type: 'throw', value: rest[0] && expressionOf(rest[0]), pos };
    case 'BreakStatement':
    case 'ContinueStatement':
      return { type: 'break', pos };
    case 'ScopeStatement':
      return { type: 'global', names: rest.map(textOf), pos };
    case 'ImportStatement':
      return importsOf(node);
    case 'IfStatement':
      return conditional(clausesOf(node));
    case 'WhileStatement':
    case 'ForStatement':
      return loopOf(node);
    case 'TryStatement':
      return tryOf(node);
    case 'WithStatement': {
      const items = splitAt(
        children.slice(0, -1).filter((child) => !/^(?:async|with|[()])$/.test(child.name)),
        ',',
      );
      const opened = items.map(([value, , target]) =>
        target ? assignmentTo([target], expressionOf(value)) : expressionOf(value),
      );
      return block([...opened, bodyOf(children.at(-1))], pos);
    }
    case 'MatchStatement':
      return matchOf(node);
    case 'DecoratedStatement':
      return statementOf(children.at(-1) ?? node);
    case 'FunctionDefinition':
    case 'ClassDefinition':
      return assign(
        expressionOf(childNamed(node, 'VariableName')),
        name === 'ClassDefinition' ? classOf(node) : functionOf(node),
        'function',
      );
    default:
      return other(rest.map(expressionOf), pos);
  }
}

interface Clause {
  keyword: string;
  head: Node[];
  body: Node;
  pos: number;
}

/** The parts of a statement such as `if … elif … else`. */
function clausesOf({ children }: Node): Clause[] {
  const clauses: Clause[] = [];
  let head: Node[] = [];
  for (const child of children) {
    if (child.name === 'Body') {
      clauses.push({ keyword: head[0]?.name ?? '', head: head.slice(1), body: child, pos: head[0]?.pos ?? child.pos });
      head = [];
    } else if (child.name !== 'async') head.push(child);
  }
  return clauses;
}

function conditional([first, ...others]: readonly Clause[]): Code {
  if (!first || first.keyword === 'else') return bodyOf(first?.body);
  const { head, body, pos } = first;
  return { type: 'if', test: expressionOf(head[0]), end: body.pos, yes: bodyOf(body), no: conditional(others), pos };
}

function loopOf(node: Node): Code {
  const [loop, otherwise] = clausesOf(node);
  const { pos } = node;
  const [targets = [], over] = splitAt(loop?.head ?? [], 'in');
  const body = over ? block([assignmentTo(targets, named(ITEM, pos)), bodyOf(loop?.body)], pos) : bodyOf(loop?.body);
  return block([{ type: 'loop', over: expressionsOf(over ?? targets), body, pos }, bodyOf(otherwise?.body)], pos);
}

function tryOf(node: Node): Code {
  const clauses = clausesOf(node);
  const part = (keyword: string): Node | undefined => clauses.find((clause) => clause.keyword === keyword)?.body;
  const excepts = clauses.filter(({ keyword }) => keyword === 'except');
  const ofExit = excepts.find(
    ({ head }) => head.length === 0 || /\b(?:BaseException|SystemExit)\b/.test(textOf(head[0])),
  );
  const handlers = excepts.map((clause): Handler => {
    const bound = clause.head.length === 3 ? [assignmentTo(clause.head.slice(2), other([], clause.pos))] : [];
    // One that raises again passes the exit on.
    const raises =
      clause.body.children.some(({ name }) => name === 'RaiseStatement') ||
      /\bif\b[\s\S]*\braise\b/.test(textOf(clause.body));
    return { body: block([...bound, bodyOf(clause.body)], clause.pos), catchesExit: clause === ofExit && !raises };
  });
  const last = part('finally');
  // What `else` does is not caught, but it does belong to the way on which nothing is thrown.
  return {
    type: 'try',
    body: bodyOf(part('try')),
    afterwards: bodyOf(part('else')),
    handlers,
    last: last && bodyOf(last),
    pos: node.pos,
  };
}

function matchOf(node: Node): Code {
  const { pos, children } = node;
  const subject = named(`<subject at ${pos}>`, pos);
  const testOf = (pattern?: Node): Code => {
    if (pattern?.name === 'LiteralPattern') return operation('==', subject, expressionOf(pattern.children[0]));
    if (pattern?.name !== 'OrPattern') return textOf(pattern) === '_' ? constant(true, pos) : other([subject], pos);
    return splitAt(pattern.children, 'LogicOp')
      .map(([part]) => testOf(part))
      .reduce((left, right) => ({ type: 'or', left, right, pos }));
  };
  const cases = (childNamed(node, 'MatchBody')?.children ?? []).filter(({ name }) => name === 'MatchClause');
  const chain = cases.reduceRight(
    (no: Code, clause): Code => {
      const guard = childNamed(clause, 'Guard');
      const matches = testOf(clause.children[1]);
      const test: Code = guard ? { type: 'and', left: matches, right: expressionOf(guard.children[1]), pos } : matches;
      return { type: 'if', test, end: pos, yes: bodyOf(clause.children.at(-1)), no, pos };
    },
    block([], pos),
  );
  return block([assign(subject, expressionOf(children[1]), 'block'), chain], pos);
}

function importsOf({ children, pos }: Node): Code {
  const [before = [], after] = splitAt(children, 'import');
  const from = after && before.slice(1).map(textOf).join('');
  const items = splitAt(
    (after ?? before).filter(({ name }) => name !== '(' && name !== ')'),
    ',',
  );
  const imports = items.map((item) => {
    const [path = [], alias] = splitAt(item, 'as');
    const name = alias || from ? path.map(textOf).join('') : textOf(path[0]);
    const value: Code = { type: 'import', module: from ?? name, part: from ? name : undefined, pos };
    return assign(named(alias ? textOf(alias[0]) : name, pos), value, 'function');
  });
  return block(imports, pos);
}

/** A method's first parameter is the object that it is called on. */
function functionOf(node: Node, isMethod = false): Code {
  const params = paramsOf(itemsOf(childNamed(node, 'ParamList')));
  const self = isMethod ? params.shift() : undefined;
  const start = self ? [assign(named(self.name, node.pos), named(THIS, node.pos), 'function')] : [];
  return {
    type: 'function',
    params,
    body: block([...start, ...statementsOf(childNamed(node, 'Body'))], node.pos),
    pos: node.pos,
  };
}

function classOf(node: Node): Code {
  const entries = (childNamed(node, 'Body')?.children ?? []).flatMap((child): [Code, Code][] => {
    const definition = child.name === 'DecoratedStatement' ? childNamed(child, 'FunctionDefinition') : child;
    const key = constant(textOf(definition && childNamed(definition, 'VariableName')), child.pos);
    if (definition?.name === 'AssignStatement' && childNamed(definition, 'AssignOp'))
      return [[key, expressionOf(definition.children.at(-1))]];
    const decorators = child.children
      .filter(({ name }) => name === 'Decorator')
      .map(textOf)
      .join('');
    if (definition?.name !== 'FunctionDefinition' || decorators.includes('property')) return [];
    return [[key, functionOf(definition, !decorators.includes('staticmethod'))]];
  });
  return { type: 'object', shape: 'class', entries, pos: node.pos };
}
