import { matchesWildcards } from '../../protocol/text.js';
import { forEachChild, type Shell } from '../parser.js';
import { noteTest } from './builtins.js';
import { assign, branch, inSubshell, merge, type Scope, update } from './flow.js';
import { type Flow, isKnown, UNKNOWN } from './program.js';
import { redirect } from './redirects.js';
import { readCommand } from './simple-command.js';
import { expand, expandAll } from './words.js';

/** Reads a node as the shell would run it, taking every way that may be taken. */
export function visit(node: Shell.SyntaxNode, scope: Scope): void {
  const { run } = scope;
  if (run.flow.ended || run.budget-- < 0) return;
  if (node.type === 'Command') readCommand(node, scope);
  else if (node.type === 'Script' || node.type === 'CompoundList') readList(node.commands, scope);
  else if (node.type === 'Statement' && !node.background) visit(node.command, scope);
  else if (node.type === 'Statement') inSubshell({ ...scope, isLast: false }, (inner) => visit(node.command, inner));
  else if (node.type === 'BraceGroup') visit(node.body, scope);
  else if (node.type === 'Subshell') inSubshell(scope, (inner) => visit(node.body, inner));
  else if (node.type === 'Redirected') visit(node.command, { ...scope, ...redirect(node.redirects, scope) });
  else if (node.type === 'Function') scope.functions.set(node.name.value, { body: node.body, source: scope.source });
  else if (node.type === 'Pipeline') readPipeline(node, scope);
  else if (node.type === 'AndOr') readAndOr(node, scope);
  else if (node.type === 'If') readIf(node, scope);
  else if (node.type === 'Case') readCase(node, scope);
  else if (node.type === 'TestCommand') noteTest(wordsOfTest(node.expression, scope), scope);
  else if (node.type === 'For' || node.type === 'While' || node.type === 'ArithmeticFor') readLoop(node, scope);
  else {
    expandAll(node, scope);
    update(run, { succeeded: undefined });
  }
}

const textOf = ({ pos, end }: Shell.SyntaxNode, { source }: Scope): string => source.text.slice(pos, end);

function readList(statements: readonly Shell.Statement[], scope: Scope): void {
  for (const [index, statement] of statements.entries()) {
    const next = statements[index + 1];
    const isPassedOn = next !== undefined && /^exit(?: "?\$\?"?)?;?$/.test(textOf(next, scope).trim());
    visit(statement, next ? { ...scope, isLast: isPassedOn, fallback: undefined } : scope);
  }
}

function readPipeline({ commands, prefixes }: Shell.Pipeline, scope: Scope): void {
  const negates = prefixes.some(({ type }) => type === 'Negation');
  for (const [index, command] of commands.entries()) {
    const isEnd = index === commands.length - 1;
    const streams = new Map(scope.streams);
    if (index > 0) streams.set(0, 'elsewhere');
    if (!isEnd) streams.set(1, 'elsewhere');
    const part = { ...scope, streams, isLast: scope.isLast && isEnd && !negates };
    if (commands.length === 1) visit(command, part);
    else inSubshell(part, (inner) => visit(command, inner));
  }
  update(scope.run, { succeeded: undefined });
}

function readAndOr({ commands, operators }: Shell.AndOr, scope: Scope): void {
  const { run } = scope;
  let passed: Flow = run.flow;
  let failed: Flow = { ...run.flow, ended: true };
  for (const [index, command] of commands.entries()) {
    const followsFailure = operators[index - 1] === '||';
    const orAt = operators.indexOf('||', index);
    const rescue = orAt < 0 ? undefined : commands[orAt + 1];
    run.flow = followsFailure ? failed : passed;
    visit(command, rescue ? { ...scope, isLast: false, fallback: textOf(rescue, scope) } : scope);
    const [yes, no] = [branch(run.flow, true, textOf(command, scope)), branch(run.flow, false, textOf(command, scope))];
    if (index === commands.length - 1) run.flow = merge(run.flow, followsFailure ? passed : failed);
    else [passed, failed] = followsFailure ? [merge(passed, yes), no] : [yes, merge(failed, no)];
  }
  update(run, { succeeded: undefined });
}

function readIf(node: Shell.If, scope: Scope): void {
  const { run } = scope;
  const ends: Flow[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    visit(clause, { ...scope, isLast: false, fallback: '' });
    const tested = run.flow;
    run.flow = branch(tested, true, textOf(clause, scope));
    visit(then, scope);
    ends.push(run.flow);
    run.flow = branch(tested, false, textOf(clause, scope));
  }
  if (node.else) visit(node.else, scope);
  run.flow = { ...merge(run.flow, ...ends), succeeded: undefined };
}

function readCase({ word, items }: Shell.Case, scope: Scope): void {
  const { run } = scope;
  const value = expand(word, scope);
  const ends: Flow[] = [];
  for (const { pattern, body } of items) {
    const patterns = pattern.map((alternative) => alternative.value);
    const isPlain = isKnown(value) && !patterns.some((text) => /[?[$`(]/.test(text));
    const known = isPlain ? patterns.some((text) => matchesWildcards(text, value)) : undefined;
    const tested = { ...run.flow, succeeded: known };
    run.flow = branch(tested, true, `case ${word.text}`);
    visit(body, scope);
    ends.push(run.flow);
    run.flow = { ...branch(tested, false, `case ${word.text}`), ...(patterns.includes('*') && { ended: true }) };
    // The same test again is no new condition.
    if (items.at(-1)?.body !== body) update(run, { conditions: tested.conditions });
  }
  run.flow = { ...merge(run.flow, ...ends), succeeded: undefined };
}

function readLoop(node: Shell.For | Shell.While | Shell.ArithmeticFor, scope: Scope): void {
  const { run } = scope;
  if (node.type === 'While') visit(node.clause, { ...scope, isLast: false });
  if (node.type === 'For') {
    for (const word of node.wordlist ?? []) expand(word, scope, true);
    assign(run, node.name.value, UNKNOWN);
  }
  const skipped = { ...run.flow, succeeded: undefined };
  run.flow = branch(skipped, true, 'loop');
  visit(node.body, { ...scope, isLast: false });
  run.flow = merge(skipped, run.flow);
}

/** The inside of `[[ ]]` as the words that `test` would be given. A pattern is not a known word. */
function wordsOfTest(node: Shell.SyntaxNode, scope: Scope): string[] {
  if (node.type === 'Word') return [/[*?[]/.test(node.value) ? expand(node, scope) + UNKNOWN : expand(node, scope)];
  const words: string[] = [];
  forEachChild(node, (child) => words.push(...wordsOfTest(child, scope)));
  if (node.type === 'TestBinary') return words.toSpliced(1, 0, node.operator);
  return [node.type === 'TestUnary' ? node.operator : '(', ...words];
}
