import {
  type Condition,
  computed,
  either,
  fieldOrigin,
  joined,
  madeOf,
  type Origin,
  PROGRAM_OUTPUT,
  runsChecker,
  UNRELATED,
} from './origin.js';
import { fedBy, type SeenCommand, UNKNOWN } from './program.js';

/** What a command would find on its stdin. */
export function inputOf({ stdin }: SeenCommand): Origin {
  return stdin === 'stdin' ? fieldOrigin('') : (fedBy(stdin)?.origin ?? UNRELATED);
}

export const searches = (name: string): boolean => /^(?:[ef]?grep|rg)$/.test(name);

/** What a command has to do with the event, for one whose code is not read. */
export function outputOfCommand(command: SeenCommand): Origin {
  const { name, words, origins, printed, stdin, node } = command;
  const operands = words.slice(1).filter((word) => !word.startsWith('-') && word !== '/dev/stdin');
  if (name === 'echo' || name === 'printf') {
    if (words[1]?.includes('%q')) return computed(origins);
    return printed?.trim() === UNKNOWN ? madeOf(origins) : joined(origins);
  }
  const isBareRead = name === '' && node.redirects.length > 0;
  if (isBareRead || name === 'tee' || (name === 'cat' && operands.length === 0)) return inputOf(command);
  if (name === 'uname') return { ...UNRELATED, verdict: 'system' };
  const isFilter = searches(name) || /^(?:sed|awk|tr|head|tail|cut|wc)$/.test(name);
  const readsInput = stdin !== 'stdin' || (isFilter && operands.length <= 1);
  const input = readsInput && name !== '' ? inputOf(command) : UNRELATED;
  // Cutting text short escapes nothing in it.
  if (/^(?:head|tail|cut)$/.test(name) && input !== UNRELATED)
    return input.raw.includes(PROGRAM_OUTPUT) && words.some((word) => /^-n?1$|^1$|^-f/.test(word))
      ? computed([input])
      : joined([input]);
  const origin = computed([input, ...origins]);
  if (searches(name))
    return origin.fields.length > 0 && !words.some(cutsOut) ? { ...origin, verdict: 'match' } : origin;
  const line = words.join(' ');
  if (name !== 'command' && name !== 'which' && runsChecker(line))
    return { ...origin, raw: [PROGRAM_OUTPUT], verdict: 'check' };
  return /^(?:git (?:status|diff)\b(?!.*--(?:quiet|shortstat))|cat .*\.md$)/.test(line)
    ? { ...origin, raw: [PROGRAM_OUTPUT] }
    : origin;
}

/** With `-o`, a search takes a value out of a text, and does not judge it. */
const cutsOut = (word: string): boolean => /^-[a-zA-Z]*o/.test(word);

/** What a pipe or a `$(…)` gets from the commands that write to it. */
export function outputOf(writers: readonly SeenCommand[], around: readonly Condition[]): Origin {
  const outputs = writers.map(({ output }) => output);
  const deciding = writers.flatMap(({ before, printed }) => (printed ? before.conditions.slice(around.length) : []));
  return outputs.every((output) => output === UNRELATED) ? either(UNRELATED, UNRELATED, deciding) : madeOf(outputs);
}
