import { basename } from 'node:path';
import { codeOf } from '../../shell/flow/program.js';
import type { Entry } from './setup.js';

/** The files of code that a hook runs or includes. */
export function scriptsOf({ program, behaviour }: Entry): string[] {
  const files = [
    ...program.sources,
    ...program.commands.flatMap(({ launch }) => launch ?? []),
    ...behaviour.imported.map((file) => ({ file })),
  ];
  return [...new Set(files.flatMap(({ file }) => file ?? []))];
}

/** A dispatcher may keep its own table of hooks. */
export function isReadByAHook(file: string, entries: readonly Entry[]): boolean {
  return entries.some(({ program }) => codeOf(program).some((text) => text.includes(basename(file))));
}
