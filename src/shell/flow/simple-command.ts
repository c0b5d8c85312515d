import { basename } from 'node:path';
import { invocationOf } from '../invocation.js';
import type { Shell } from '../parser.js';
import { WRAPPERS } from '../wrappers.js';
import { applyBuiltin } from './builtins.js';
import { enter, readInPlace } from './enter.js';
import { assign, type Scope, spend, update } from './flow.js';
import { mayPrintJson, printedBy } from './printed.js';
import { type SeenCommand, UNKNOWN } from './program.js';
import { redirect } from './redirects.js';
import { expand, expandAll } from './words.js';

const MOST_ARGUMENTS = 100;
const MOST_WRAPPERS = 32;

/** Records one simple command as a command, and follows it into whatever it runs. */
export function readCommand(node: Shell.Command, outer: Scope): void {
  const { run, source } = outer;
  for (const prefix of node.prefix) if (prefix.type === 'Assignment') readAssignment(prefix, outer);
  const expanded = (node.name ? [node.name, ...node.args] : []).flatMap((word) =>
    readWord(word, node, outer).map((text) => ({ word, text })),
  );
  const allWords = expanded.map(({ text }) => text);
  const { streams, fed } = redirect(node.redirects, outer);
  if (allWords.length === 1 && allWords[0] === 'exec') for (const entry of streams) outer.streams.set(...entry);

  const words = withoutWrappers(allWords);
  const wrappers = allWords.slice(0, allWords.length - words.length);
  for (const word of wrappers) if (/^\w+=/.test(word)) assign(run, word.replace(/=.*/s, ''), UNKNOWN);
  // xargs adds words of its own, and turns any failure into exit code 123.
  if (wrappers.includes('xargs')) words.push(UNKNOWN);
  const isLast = (outer.isLast || wrappers.includes('exec')) && !wrappers.includes('xargs');
  const scope = node.redirects.length > 0 ? { ...outer, streams, isLast } : { ...outer, isLast };
  const { cwd } = run.flow;
  const startsElsewhere = wrappers.some((word) => /^(?:-C|--chdir)/.test(word));
  if (startsElsewhere) update(run, { cwd: UNKNOWN });
  const name = basename(words[0] ?? '');
  const command: SeenCommand = {
    source,
    node,
    words,
    nodes: expanded.slice(wrappers.length).map(({ word }) => word),
    name,
    stdin: streams.get(0) ?? 'elsewhere',
    stdout: streams.get(1) ?? 'elsewhere',
    stderr: streams.get(2) ?? 'elsewhere',
    printed: printedBy([name, ...words.slice(1)], fed, run.flow.cwd),
    before: run.flow,
    decides: scope.decides && (isLast || name === 'exit'),
    fallback: scope.fallback,
  };
  const called = scope.functions.get(words[0] ?? '');
  if (called) {
    spend(run, called.body.end - called.body.pos);
    const positional = [scope.positional[0] ?? UNKNOWN, ...words.slice(1)];
    readInPlace(name, { ...scope, source: called.source, positional }, (inner) => run.visit(called.body, inner));
    return;
  }
  record(command, scope);
  applyBuiltin(command, scope);
  enter(command, scope);
  if (startsElsewhere) update(run, { cwd });
  if (wrappers.includes('exec')) {
    scope.exits.push(run.flow);
    update(run, { ended: true });
  }
}

function record(command: SeenCommand, { run }: Scope): void {
  const { stdout } = command;
  run.program.commands.push(command);
  if (Array.isArray(stdout)) stdout.push(command);
  update(run, {
    previous: command,
    mayHaveWrittenJson: run.flow.mayHaveWrittenJson || (stdout === 'stdout' && mayPrintJson(command)),
  });
}

/** It leaves a wrapper whose command is only a guess, or whose command's files are under another root. */
function withoutWrappers(words: readonly string[], depth = 0): string[] {
  const name = basename(words[0] ?? '');
  const isFollowed = WRAPPERS.has(name) && !WRAPPERS.get(name)?.permutes && name !== 'chroot' && depth < MOST_WRAPPERS;
  const { commands: [inner] = [], isUncertain } = isFollowed ? invocationOf(name, words.slice(1)) : {};
  return inner && !isUncertain ? withoutWrappers(inner, depth + 1) : [...words];
}

function readWord(word: Shell.CommandArgument, { name }: Shell.Command, scope: Scope): string[] {
  if (word.type === 'Assignment') return [`${word.name}=${readAssignment(word, scope)}`];
  if (word.text === '"$@"' || word.text === '"${@}"') return scope.positional.slice(1, MOST_ARGUMENTS);
  // Text that is only printed comes out the same when it is split.
  return [expand(word, scope, word === name || name?.text !== 'echo')];
}

function readAssignment({ name, value, append, index }: Shell.Assignment, scope: Scope): string {
  if (value.type === 'ArrayValue') expandAll(value, scope);
  const text = value.type === 'Word' ? expand(value, scope) : UNKNOWN;
  assign(scope.run, name, append || index || text.length > 10_000 ? UNKNOWN : text);
  return text;
}
