import { dirname } from 'node:path';
import { isKnown, type SeenCommand, UNKNOWN } from './program.js';

/** What a command writes to stdout, for the few whose output can be read off their words. */
export function printedBy([name, ...args]: readonly string[], fed?: string, cwd?: string): string | undefined {
  switch (name) {
    case 'echo':
      return args.slice(/^-[neE]+$/.test(args[0] ?? '') ? 1 : 0).join(' ');
    case 'printf':
      return args[0] === '-v' ? undefined : format(args[0] === '--' ? args.slice(1) : args);
    case 'cat':
      return args.length === 0 ? fed : undefined;
    case 'dirname':
      return args.every(isKnown) ? dirname(args.at(-1) ?? '') : undefined;
    case 'pwd':
      return cwd;
    default:
      return undefined;
  }
}

const ESCAPES: Readonly<Record<string, string>> = { '\\n': '\n', '\\t': '\t', '\\\\': '\\', '\\"': '"', '%%': '%' };

function format([template = '', ...values]: readonly string[]): string {
  const text = template.replace(/\\[nt\\"]|%%|%[-\d.]*[a-z]/g, (code) => {
    const value = ESCAPES[code] ?? values.shift() ?? '';
    return code in ESCAPES || code === '%s' ? value : UNKNOWN;
  });
  return values.length > 0 ? text + UNKNOWN : text;
}

/** The words of a jq command that are not options: its filter, then its files. */
function jqOperands(args: readonly string[]): string[] {
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    if (/^--(?:arg|argjson|slurpfile|rawfile)$/.test(word)) index += 2;
    else if (word === '--indent') index++;
    else if (!word.startsWith('-')) operands.push(word);
  }
  return operands;
}

/** Whether a command certainly reads the event to its end. */
export function drainsStdin({ name, words, stdin }: SeenCommand): boolean {
  if (stdin !== 'stdin') return false;
  const args = words.slice(1);
  if (name === 'cat') return args.every((word) => word === '-' || word === '/dev/stdin');
  const readsNothing = args.some((word) => /^(?:-[a-z]*n[a-z]*|-[hV]|--null-input|--version|--help)$/i.test(word));
  return name === 'jq' && !readsNothing && jqOperands(args).length <= 1 && args.every(isKnown);
}
