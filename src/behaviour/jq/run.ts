import { computed, holdsJson, UNRELATED } from '../../shell/flow/origin.js';
import { inputOf } from '../../shell/flow/output.js';
import { fedBy, type Interpreted, isKnown, type Source, UNKNOWN } from '../../shell/flow/program.js';
import { print } from '../code/emit.js';
import type { Machine, Scope } from '../code/machine.js';
import { serialise } from '../code/serialise.js';
import { originOf } from '../code/store.js';
import { trialOf } from '../code/truth.js';
import { type Cell, mapOptions, NOTHING, text, unknown, type Value } from '../code/value.js';
import { INPUT, parseFilter } from './parse.js';

const LONG_FLAGS: Readonly<Record<string, string>> = {
  '--raw-output': 'r',
  '--join-output': 'r',
  '--null-input': 'n',
  '--raw-input': 'R',
  '--slurp': 's',
  '--exit-status': 'e',
  '--from-file': 'f',
};

interface Arguments {
  flags: string;
  /** The positions of the filter and of the files. */
  operands: number[];
  variables: Map<string, Cell>;
}

function readArguments({ command: { words, origins } }: Machine): Arguments {
  const read: Arguments = { flags: '', operands: [], variables: new Map() };
  for (let index = 1; index < words.length; index++) {
    const word = words[index] ?? '';
    if (/^--(?:arg|argjson|slurpfile|rawfile)$/.test(word)) {
      index += 2;
      const origin = origins[index] ?? UNRELATED;
      const value =
        word === '--arg'
          ? text(words[index] ?? UNKNOWN, origin)
          : { ...unknown(origin), isParsed: origin.whole !== undefined };
      read.variables.set(`$${words[index - 1]}`, { first: value });
    } else if (word === '--indent') index++;
    else if (word.startsWith('-')) read.flags += word.startsWith('--') ? (LONG_FLAGS[word] ?? '') : word;
    else if (word !== '/dev/stdin') read.operands.push(index);
  }
  return read;
}

/** Reads the filter of a jq command. Undefined where it cannot be followed. */
export function runFilter(machine: Machine, captured: () => Interpreted): Interpreted | undefined {
  const { command } = machine;
  const {
    flags,
    operands: [filterAt = -1, ...files],
    variables,
  } = readArguments(machine);
  const filter = command.words[filterAt] ?? '.';
  const code = flags.includes('f') || filter === UNKNOWN ? undefined : parseFilter(filter);
  if (!code) return undefined;
  const start = command.nodes[filterAt]?.pos ?? command.node.pos;
  const isVerbatim = isKnown(filter) && command.nodes[filterAt]?.text === `'${filter}'`;
  const source: Source = {
    ...command.source,
    text: filter,
    locate: (offset) => command.source.locate(isVerbatim ? start + 1 + offset : start),
  };
  const origin = files.length > 0 ? computed(command.origins.slice(filterAt + 1)) : inputOf(command);
  const input = flags.includes('n')
    ? NOTHING
    : /[Rs]/.test(flags)
      ? unknown(computed([origin]))
      : { ...unknown(origin), isParsed: origin.whole !== undefined };
  const names = { cells: variables.set(INPUT, { first: input }) };
  const scope: Scope = { machine, source, names, functionNames: names, returns: [], breaks: [], inside: [] };

  const result = machine.evaluate(code, scope);
  const isRaw = /[rj]/.test(flags);
  const passesOn =
    filter.trim() === '.' && files.length === 0 && !/[Rs]/.test(flags) ? fedBy(command.stdin)?.text : undefined;
  print(
    'stdout',
    passesOn === undefined
      ? mapOptions(result, (value) => written(value, isRaw, machine))
      : text(passesOn, computed([origin])),
    0,
    scope,
  );
  return { ...captured(), trial: flags.includes('e') ? trialOf(machine, result) : undefined };
}

function written(value: Value, isRaw: boolean, machine: Machine): Value {
  const origin = originOf(machine, value);
  if (value.kind === 'constant' && value.value === undefined) return text('');
  if (value.kind === 'computed' && origin.whole !== undefined && !isRaw && !holdsJson(origin.whole))
    return unknown({ ...origin, raw: [], isQuoted: true });
  return (isRaw && value.kind !== 'reference') || origin.whole !== undefined ? value : serialise(value, machine);
}
