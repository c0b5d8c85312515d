import type { Command } from 'commander';
import { DEFAULT_COMMANDS } from '../../guards/chores/command-options.js';
import { checkGlobs } from '../../guards/paths/path-glob.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { closestName } from '../../protocol/text.js';
import { collect } from '../flags.js';
import { type Choices, GUARD_NAMES, type GuardName } from './starter.js';

export interface ChoiceFlags {
  guards?: string[];
  protect?: string[];
  format?: string;
  tests?: string;
}

export const USUAL_GUARDS = ['destructiveCommands', 'secretFiles'] as const satisfies GuardName[];

export function addChoiceFlags(command: Command): Command {
  return command
    .option('--guards <names>', `a list with commas, or "none" (default: ${USUAL_GUARDS})`, collect)
    .option('--protect <glob>', 'add protectedPaths for this glob; repeatable', collect)
    .option('--format <command>', 'add formatOnEdit with this command')
    .option('--tests <command>', 'add testsBeforeStop with this command');
}

export function hasChoices({ guards, protect, format, tests }: ChoiceFlags): boolean {
  return (guards ?? protect ?? format ?? tests) !== undefined;
}

export function choicesOf({ guards = [...USUAL_GUARDS], protect, format, tests }: ChoiceFlags): Choices {
  const names = guards
    .flatMap((list) => list.split(','))
    .map((name) => name.trim())
    .filter((name) => name !== 'none');
  for (const name of names.filter((given) => !GUARD_NAMES.some((known) => known === given))) {
    const meant = closestName(name, GUARD_NAMES);
    refuse(`There is no guard named "${name}".`, meant ? `Did you mean ${meant}?` : `Use ${GUARD_NAMES.join(', ')}.`);
  }
  if (names.includes('protectedPaths') && !protect) refuse('protectedPaths needs paths.', "Add --protect 'db/**'.");
  const badGlob = checkGlobs(protect ?? []);
  if (badGlob) refuse(`--protect ${badGlob[0]}.`, badGlob[1]);
  if (format?.trim() === '' || tests?.trim() === '')
    refuse('--format and --tests need a command.', 'Give one, or leave the flag out.');

  const ifNamed = (name: keyof typeof DEFAULT_COMMANDS): string | undefined =>
    names.includes(name) ? DEFAULT_COMMANDS[name] : undefined;
  return {
    destructiveCommands: names.includes('destructiveCommands'),
    secretFiles: names.includes('secretFiles'),
    protectedPaths: protect,
    formatOnEdit: format ?? ifNamed('formatOnEdit'),
    testsBeforeStop: tests ?? ifNamed('testsBeforeStop'),
  };
}

function refuse(problem: string, fix: string): never {
  throw new HookwrightError('usage', problem, fix);
}
