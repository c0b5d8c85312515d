import type { Location } from '../../protocol/diagnostic.js';
import { commandsBefore, type Program, type SeenCommand } from '../../shell/flow/program.js';
import type { Edit } from '../rule.js';
import { type Foreign, foreignCode } from './foreign.js';
import { isPrint, isProse, type Print } from './prints.js';

/** A text that is printed just before an exit. */
export interface LastWords {
  text: string;
  onStdout: boolean;
  at: Location;
  /** Sends it to stderr. */
  toStderr?: Edit;
}

/** A place where the hook ends with a code that is written out. */
export interface Exit {
  code: number;
  at: Location;
  /** The `exit`, or the command that starts the Node or Python code. */
  command: SeenCommand;
  /** The tests on the way there. Absent in Node and Python, where they are not known. */
  conditions?: readonly string[];
  lastWords: LastWords[];
  mayHaveWrittenStderr: boolean;
  mayHaveWrittenJson: boolean;
}

/** Those whose code is the hook's. */
export function exitsOf(program: Program): Exit[] {
  return everyExitOf(program).filter(({ command }) => command.decides);
}

export function everyExitOf(program: Program): Exit[] {
  const inShell = program.commands.filter(({ name, words }) => name === 'exit' && /^\d+$/.test(words[1] ?? ''));
  const foreign = foreignCode(program);
  return [...inShell.map(shellExit), ...foreign.flatMap(foreignExits), ...foreign.flatMap(exitsWithText)];
}

export function saidBefore({ lastWords }: Exit): string {
  return lastWords.map(({ text }) => text).join('\n');
}

/** The commands that run before this one, and under the same conditions. */
export function branchBefore(command: SeenCommand): SeenCommand[] {
  return commandsBefore(command).filter(({ before }) => before.conditions.length >= command.before.conditions.length);
}

function shellExit(command: SeenCommand): Exit {
  const { conditions, mayHaveWrittenJson } = command.before;
  const sameBranch = branchBefore(command);
  return {
    code: Number(command.words[1]),
    at: command.source.locate(command.node.pos),
    command,
    conditions,
    lastWords: sameBranch
      .filter(isPrint)
      .filter(({ stdout, printed }) => (stdout === 'stdout' || stdout === 'stderr') && isProse(printed))
      .map(lastWordsOf),
    mayHaveWrittenStderr: sameBranch.some(({ stdout, words }) => stdout === 'stderr' || words.includes('/dev/stderr')),
    mayHaveWrittenJson,
  };
}

function lastWordsOf({ printed, stdout, source, node }: Print): LastWords {
  // A helper that prints its arguments may serve other callers, who want stdout.
  const isPlain = node.redirects.length === 0 && !/\$\{?[\d@*]/.test(source.text.slice(node.pos, node.end));
  return {
    text: printed,
    onStdout: stdout === 'stdout',
    at: source.locate(node.pos),
    toStderr: isPlain ? source.edit(node.end, node.end, ' >&2') : undefined,
  };
}

const EXIT =
  /\b(?:sys\.exit|process\.exit|raise SystemExit|(?<![.\w])exit)\((\d+)\)|\bprocess\.exitCode\s*=\s*(\d+)\b/g;
const PRINT_BEFORE =
  /\b(print|console\.(?:log|error)|(?:sys|process)\.std(?:out|err)\.write)\(\s*f?(["'`])((?:\\.|(?!\2)[^\\\n])*)\2([^\n;]*)\)\s*;?\s*$/;

const WRITES_STDERR = /stderr|console\.(?:error|warn)|logging/;
const DIVERTS_STDOUT = /\b(?:stdout|print|console\.log)\s*=[^=]|redirect_stdout|dup2/;
const WRITES_JSON = /json\.dump|JSON\.stringify/;

function foreignExits({ command, source, code }: Foreign): Exit[] {
  return [...code.matchAll(EXIT)].map(({ 1: called, 2: assigned, index }) => {
    const from = Math.max(0, index - 400);
    const print = PRINT_BEFORE.exec(code.slice(from, index));
    const [, printer = '', , text = '', rest = ''] = print ?? [];
    const onStdout = !/err|file\s*=/.test(printer + rest) && command.stdout === 'stdout';
    // Where the print is all that its branch does, what the rest of the code writes is no reason for this exit.
    const isAlone = print && /[:{]\s*$/.test(code.slice(from, from + print.index)) && !DIVERTS_STDOUT.test(code);
    return {
      code: Number(called ?? assigned),
      at: source.locate(index),
      command,
      lastWords: print && isProse(text) ? [{ text, onStdout, at: source.locate(from + print.index) }] : [],
      mayHaveWrittenStderr: WRITES_STDERR.test(isAlone ? print[0] : code) || command.stdout === 'stderr',
      mayHaveWrittenJson: WRITES_JSON.test(code),
    };
  });
}

const EXIT_WITH_TEXT = /\b(?:sys\.exit|raise SystemExit)\(\s*f?(["'])(.+?)\1/g;

/** Given a text, Python writes it to stderr and exits 1. */
function exitsWithText({ command, source, code }: Foreign): Exit[] {
  return [...code.matchAll(EXIT_WITH_TEXT)].map(({ 2: text = '', index }) => {
    const at = source.locate(index);
    const lastWords = [{ text, onStdout: false, at }];
    return { code: 1, at, command, lastWords, mayHaveWrittenStderr: true, mayHaveWrittenJson: WRITES_JSON.test(code) };
  });
}
