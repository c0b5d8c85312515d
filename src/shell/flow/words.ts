import { forEachChild, type Shell } from '../parser.js';
import { assign, inSubshell, type Scope } from './flow.js';
import { commandsBefore, isKnown, type SeenCommand, UNKNOWN, type Use } from './program.js';

/** A word's text, with `UNKNOWN` for each part that cannot be told. Notes its variables and reads its substitutions. */
export function expand(word: Shell.Word | Shell.HereDocBody, scope: Scope, splits = false): string {
  const text = word.parts?.map((part) => expandPart(part, scope, splits)).join('');
  if (word.type === 'HereDocBody') return text ?? word.text;
  const home = scope.run.flow.variables.get('HOME') ?? UNKNOWN;
  const value = text ?? word.value;
  if (!word.text.startsWith('~')) return value;
  return value.replace(/^~[^/]*/, (tilde) => (tilde === '~' ? home : UNKNOWN));
}

/** Expands the words inside a node whose meaning is of no interest. */
export function expandAll(node: Shell.SyntaxNode, scope: Scope): void {
  forEachChild(node, (child) => {
    if (child.type === 'Word') expand(child, scope);
    else if (child.type === 'Script') substitute(child, scope);
    else expandAll(child, scope);
  });
}

function expandPart(part: Shell.WordPart, scope: Scope, splits: boolean): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => expandPart(child, scope, false)).join('');
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return expandVariable(part, scope, splits);
    case 'CommandExpansion': {
      const output = part.script ? substitute(part.script, scope) : UNKNOWN;
      return splits && !/^\S+$/.test(output) ? UNKNOWN : output;
    }
    default:
      expandAll(part, scope);
      return UNKNOWN;
  }
}

function expandVariable(node: Use['node'], scope: Scope, splits: boolean): string {
  const { run, source, positional } = scope;
  const name = node.type === 'SimpleExpansion' ? node.text.slice(1) : node.parameter;
  const isPositional = /^\d+$/.test(name);
  const unpassed = isPositional && Number(name) >= positional.length && positional.every(isKnown);
  run.program.uses.push({ name, source, node, splits, unpassed });

  let value = run.flow.variables.get(name) ?? UNKNOWN;
  if (isPositional) value = positional[Number(name)] ?? UNKNOWN;
  else if (name === '*' || name === '@') value = positional.length > 1 ? positional.slice(1).join(' ') : UNKNOWN;
  else if (name === 'BASH_SOURCE') value = source.file ?? UNKNOWN;
  else if (name === 'PWD') value = run.flow.cwd ?? UNKNOWN;

  if (node.type === 'ParameterExpansion') {
    const { operation, prefix, index } = node;
    const keepsValue = operation?.type === 'Default' && !operation.operator.endsWith('+') && value !== '';
    if (!keepsValue || !isKnown(value)) expandAll(node, scope);
    if (operation?.type === 'Default' && operation.operator.endsWith('=') && !isKnown(value))
      assign(run, name, UNKNOWN);
    if (prefix || (index && name !== 'BASH_SOURCE') || (operation && !keepsValue)) return UNKNOWN;
  }
  // A folder of the hook's own is taken whole: a space in it is the business of `unquoted-path`.
  const staysOneWord = /^\S+$/.test(value) || /^(?:CLAUDE_|HOME$)/.test(name);
  return splits && !staysOneWord ? UNKNOWN : value;
}

const SILENT = new Set(['', 'cd']);

/** The output of a `$(…)`. */
function substitute(script: Shell.ParsedScript, outer: Scope): string {
  const { run, source } = outer;
  const writers: SeenCommand[] = [];
  const { conditions } = run.flow;
  // Backticks with escapes are parsed from a text of their own, whose offsets are not the file's.
  const own = script.source === undefined ? {} : { text: script.source, edit: () => undefined };
  const streams = new Map(outer.streams).set(1, writers);
  inSubshell({ ...outer, source: { ...source, ...own }, streams, isLast: false, fallback: undefined }, (scope) =>
    run.visit(script, scope),
  );
  const [only, ...others] = writers.filter(({ name }) => !SILENT.has(name));
  const last = run.flow.previous;
  if (!only || others.length > 0 || !last || only.before.conditions.length > conditions.length) return UNKNOWN;
  const isCertain = only === last || commandsBefore(last).includes(only);
  return isCertain ? (only.printed?.trimEnd() ?? UNKNOWN) : UNKNOWN;
}
