import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isLink } from '../common/links.js';
import { foldersUp } from '../common/paths.js';

export const OWN_FOLDER = '.claude/.hookwright';
export const LAUNCHER = `${OWN_FOLDER}/run.cjs`;
/** Makes the launcher start the server instead of running handlers. */
export const SERVER_FLAG = '--start-server';

export function hooksFileOf(projectDir: string): string {
  return join(projectDir, '.claude', 'hooks.ts');
}

/** A link that leads nowhere counts, so that loading it can say what is wrong. */
export function hasHooksFile(projectDir: string): boolean {
  return isLink(hooksFileOf(projectDir)) || existsSync(hooksFileOf(projectDir));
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

/** Where the runner of a Hookwright that the project has installed would be, the nearest first. */
export function installedRunners(projectDir: string): string[] {
  return foldersUp(projectDir).map((folder) => join(folder, 'node_modules', 'hookwright', 'dist', 'runner.js'));
}
