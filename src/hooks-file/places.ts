import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const OWN_FOLDER = '.claude/.hookwright';
export const LAUNCHER = `${OWN_FOLDER}/run.cjs`;
/** Makes the launcher start the server instead of running handlers. */
export const SERVER_FLAG = '--start-server';

export function hooksFileOf(projectDir: string): string {
  return join(projectDir, '.claude', 'hooks.ts');
}

export function hasHooksFile(projectDir: string): boolean {
  return existsSync(hooksFileOf(projectDir));
}

/** What `install` keeps in a project. docs/sdk.md says what each file is for. */
export type OwnFile =
  '.gitignore' | 'run.cjs' | 'wiring.json' | 'runtime.bin' | 'compiled.json' | 'server.json' | 'server.log';

export function ownFile(projectDir: string, name: OwnFile): string {
  return join(projectDir, OWN_FOLDER, name);
}

export function projectOfLauncher(launcher: string): string {
  return dirname(dirname(dirname(launcher)));
}
