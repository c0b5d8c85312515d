import { forEachChild, parseShell, type Shell } from '../select/shell-parser.js';
import { unwrap } from '../select/wrappers.js';

export interface SimpleCommand {
  /** The program without its folder: `git` for `/usr/bin/git`. Empty for a bare redirection, and for text that cannot be read. */
  name: string;
  /** Without quotes. Variables, substitutions and globs stay as written. */
  args: string[];
  /** The files that it is redirected from or to. */
  redirects: string[];
  /** What runs is not all in the text: there is a variable, a substitution, a syntax error, or a script on stdin. */
  uncertain: boolean;
}

const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash']);
/** Wrappers that `if` rules do not know, by one that takes its options alike. */
const WRAPS_LIKE = new Map([
  ['doas', 'sudo'],
  ['setsid', 'nohup'],
  ['busybox', 'nohup'],
]);
const FIXED_PARTS = new Set(['Word', 'Literal', 'SingleQuoted', 'DoubleQuoted', 'AnsiCQuoted', 'Glob', 'Assignment']);
const DEEPEST = 32;

/**
 * Every command that a shell line holds, in lists, pipes, loops, functions and substitutions.
 * A command that runs another, such as `sudo`, `bash -c`, `eval` or `find -exec`, is listed and then that one too.
 */
export function simpleCommands(line: string): SimpleCommand[] {
  return inScript(line, 0);
}

const unreadable = (): SimpleCommand => ({ name: '', args: [], redirects: [], uncertain: true });

function inScript(text: string, depth: number): SimpleCommand[] {
  const found: SimpleCommand[] = [];
  const visit = (node: Shell.SyntaxNode): void => {
    if (node.type === 'Command' || node.type === 'Redirected') found.push(...inNode(node, depth));
    forEachChild(node, visit);
    if (node.type === 'Script' && node.errors?.length) found.push(unreadable());
  };
  try {
    visit(parseShell(text));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    found.push(unreadable());
  }
  return found;
}

function inNode(node: Shell.Command | Shell.Redirected, depth: number): SimpleCommand[] {
  const words = node.type === 'Command' && node.name ? [node.name, ...node.args] : [];
  const files = node.redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && redirect.target && !isDuplication(redirect) ? [redirect.target] : [],
  );
  if (words.length + files.length === 0) return [];
  const traits = { redirects: files.map(textOf), uncertain: ![...words, ...files].every(isFixed) };
  return inWords(words.map(textOf), traits, node.redirects.map(stdinText).findLast(Boolean), depth);
}

function inWords(
  [program = '', ...args]: readonly string[],
  traits: Pick<SimpleCommand, 'redirects' | 'uncertain'>,
  stdin: string | undefined,
  depth: number,
): SimpleCommand[] {
  if (depth > DEEPEST) return [unreadable()];
  const name = program.slice(program.lastIndexOf('/') + 1);
  const script = SHELLS.has(name) ? scriptOfShell(args, stdin) : scriptOfOther(name, args);
  const isGlob = /[*?]|\[.+]/.test(name);
  const command = { name, args, ...traits, uncertain: traits.uncertain || script === null || isGlob };
  if (typeof script === 'string') return [command, ...inScript(script, depth + 1)];
  const inner = name === 'find' ? commandsOfFind(args) : [unwrap([WRAPS_LIKE.get(name) ?? name, ...args])];
  // These two add arguments of their own.
  const innerTraits = name === 'xargs' || name === 'find' ? { ...traits, uncertain: true } : traits;
  return [command, ...inner.flatMap((words) => (words ? inWords(words, innerTraits, stdin, depth + 1) : []))];
}

/** Null when the shell reads a script from a pipe; undefined when it runs a file. */
function scriptOfShell(args: readonly string[], stdin: string | undefined): string | null | undefined {
  const isValue = (index: number): boolean => /^[-+]\w*[oO]$|^--(?:rcfile|init-file)$/.test(args[index - 1] ?? '');
  const first = args.findIndex((arg, index) => !/^[-+]/.test(arg) && !isValue(index));
  const options = first < 0 ? args : args.slice(0, first);
  if (options.some((option) => /^-\w*c/.test(option))) return args[first];
  return first < 0 || options.some((option) => /^-\w*s/.test(option)) ? (stdin ?? null) : undefined;
}

function scriptOfOther(name: string, args: readonly string[]): string | undefined {
  if (name === 'eval') return args.join(' ');
  if (name === 'trap') return args.find((arg) => !arg.startsWith('-'));
  if (name === 'env' && /^(?:-S|--split-string)$/.test(args[0] ?? '')) return args.slice(1).join(' ');
  return name === 'su' && args.includes('-c') ? args[args.indexOf('-c') + 1] : undefined;
}

function commandsOfFind(args: readonly string[]): string[][] {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (arg === ';' || (arg === '+' && open?.at(-1) === '{}')) open = undefined;
    else if (open) open.push(arg);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(arg)) {
      open = [];
      commands.push(open);
    }
  }
  return commands;
}

function textOf(word: Shell.CommandArgument): string {
  if (word.type === 'Word') return word.value;
  return word.value.type === 'Word' ? `${word.name}=${word.value.value}` : word.text;
}

function isFixed(node: Shell.SyntaxNode): boolean {
  let fixed = FIXED_PARTS.has(node.type);
  forEachChild(node, (child) => {
    fixed &&= isFixed(child);
  });
  return fixed;
}

/** As in `2>&1`, which names no file. */
function isDuplication({ operator, target }: Shell.Redirect): boolean {
  return operator.endsWith('&') && /^(?:\d+|-)$/.test(target?.value ?? '');
}

function stdinText(redirect: Shell.Redirection): string | undefined {
  if (redirect.type === 'HereDoc') return redirect.body.text;
  return redirect.type === 'HereString' ? redirect.target?.value : undefined;
}
