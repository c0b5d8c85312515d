import { existsSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Location } from '../../protocol/diagnostic.js';
import { canBlock } from '../../protocol/events.js';
import { failsClosed } from '../../protocol/handlers.js';
import type { Entry, Setup } from '../setup/setup.js';
import { isKnown, type Launch, type Step } from '../shell/program.js';

export interface Launched extends Launch {
  entry: Entry;
  step: Step;
  file: string;
  at: Location;
}

/** Each file that some hook runs, and whose place can be told. */
export function launchesIn({ entries }: Setup): Launched[] {
  return entries.flatMap((entry) =>
    entry.program.steps.flatMap((step) => {
      const { launch, source, nodes, node } = step;
      if (launch?.file === undefined) return [];
      return [{ ...launch, file: launch.file, entry, step, at: source.locate((nodes[launch.index] ?? node).pos) }];
    }),
  );
}

/** The flags with which the program may have tested for this file, or for a folder above it that is absent. */
export function testsOf({ step, file, entry }: Launched): string[] {
  const folder = step.before.cwd ?? entry.group.file.projectDir;
  return step.before.tested
    .filter(({ path }) => isKnown(path))
    .map(({ flag, path }) => ({ flag, path: resolve(folder, path) }))
    .filter(({ path }) => path === file || (file.startsWith(path + sep) && !existsSync(path)))
    .map(({ flag }) => flag);
}

/** The author has said what is to happen if the step fails, and it is not that the hook fails. */
export function hasFallback({ fallback }: Step): boolean {
  return Boolean(fallback) && !/\bexit(?! 0)/.test(fallback ?? '');
}

/** What it comes to when a hook cannot start. Some interpreters then exit 2. */
export function failingToStart({ entry, step, interpreter = '' }: Launched): string {
  const { facts, event } = entry.group;
  const exitsTwo = /^(?:python|uv$|perl$|sh$)/.test(interpreter) && step.decides;
  if (!canBlock(facts)) return 'it never runs';
  if (exitsTwo) return `${interpreter} exits 2, which blocks every ${event} that the hook is selected for`;
  return failsClosed(entry.hook.handler)
    ? `the hook fails closed on every ${event}`
    : 'it never runs, and blocks nothing';
}
