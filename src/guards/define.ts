import { HookwrightError } from '../protocol/diagnostic.js';
import { isObject } from '../protocol/json.js';
import { closestName } from '../protocol/text.js';
import type { Definition } from '../sdk/definition.js';
import { callSiteOf } from '../sdk/stack.js';

export interface GuardOptions {
  /** Shown wherever the handler is named, and used to skip it. Default: the guard's own name. */
  name?: string;
}

/** Says what is wrong with an option's value and how to mend it, or nothing. The problem follows the option's name. */
export type OptionCheck = (value: unknown) => [problem: string, fix: string] | undefined;

export const checkText: OptionCheck = (value) =>
  typeof value === 'string' && value.trim() !== ''
    ? undefined
    : ['must be a string with text in it', 'Correct it, or leave it out.'];

export function checkListOf(checkItem: OptionCheck): OptionCheck {
  return (value) => {
    if (!Array.isArray(value)) return ['must be a list', 'Put it in square brackets.'];
    return Array.from(value, (item) => checkItem(item)).find((mistake) => mistake !== undefined);
  };
}

export interface GuardCall<Options> {
  /** The function that the user called, and its name. The name is given apart because the runner is minified. */
  guard: (...args: never[]) => unknown;
  name: string;
  options: Options;
  /** One for each option but `name`. */
  checks: Record<Exclude<keyof Options, 'name'>, OptionCheck>;
  /** Arguments besides the options, by name. They are checked even when they are left out. */
  required?: Record<string, [value: unknown, check: OptionCheck]>;
}

/** Checks a guard's arguments, and gives its definitions its name and the place of the user's call. */
export function defineGuard<Options extends GuardOptions>(
  call: GuardCall<Options>,
  define: () => Definition[],
): Definition[] {
  const location = callSiteOf(call.guard);
  const mistake = findMistake(call);
  if (mistake) throw new HookwrightError('invalid-hook', `${call.name}(): ${mistake[0]}.`, mistake[1], location);
  return define().map((definition) => ({
    ...definition,
    name: call.options.name ?? call.name,
    location,
    isContained: definition.onFailure === 'block',
  }));
}

function findMistake<Options>({ options, checks, required = {} }: GuardCall<Options>): ReturnType<OptionCheck> {
  const known = new Map<string, OptionCheck>([...Object.entries<OptionCheck>(checks), ['name', checkText]]);
  const names = [...known.keys()];
  if (!isObject(options)) return ['the options must be an object', `Write them as in { ${names[0]}: … }.`];
  const toCheck = Object.entries(required);
  for (const [key, value] of Object.entries(options)) {
    const check = known.get(key);
    if (!check) {
      const meant = closestName(key, names);
      return [`there is no option "${key}"`, meant ? `Did you mean "${meant}"?` : `Use ${names.join(', ')}.`];
    }
    if (value !== undefined) toCheck.push([key, [value, check]]);
  }
  for (const [key, [value, check]] of toCheck) {
    const mistake = check(value);
    if (mistake) return [`"${key}" ${mistake[0]}`, mistake[1]];
  }
  return undefined;
}
