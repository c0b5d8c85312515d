import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFolder, readConfigFile } from '../config/files.js';
import type { Places } from '../config/places.js';
import type { Wiring } from '../install/edit-hooks.js';
import { withLock } from '../install/lock.js';
import {
  applySettingsChange,
  planSettingsChange,
  type SettingsChange,
  settingsFileOf,
} from '../install/settings-file.js';
import type { Declaration } from '../sdk/definition.js';
import { compileHooksFile } from './compile.js';
import type { Compiled } from './evaluate.js';
import { HandlerProcess } from './handler-process.js';
import { describeInstall } from './installed.js';
import { compileAtRest } from './last-good.js';
import { writeOwnFile, writeOwnJson } from './own-files.js';
import { LAUNCHER, OWN_FOLDER, ownFile } from './places.js';
import { programFile } from './programs.js';
import { buildRuntime } from './runtime.js';
import { packRuntime } from './runtime-format.js';
import { isWiring, type Target, wiringOf } from './wiring.js';

export const SCOPES = ['local', 'project'] as const;
export type InstallScope = (typeof SCOPES)[number];

export interface InstallPlan {
  projectDir: string;
  scope: InstallScope;
  isResident: boolean;
  compiled: Compiled;
  declarations: readonly Declaration[];
  wiring: Wiring[];
  change: SettingsChange;
  /** Takes the wiring out of the other scope, where it would run every handler a second time. */
  moved: SettingsChange[];
}

/** Loads the hooks file and works out the settings for it. It writes nothing. */
export async function planInstall(
  places: Places,
  scope: InstallScope,
  server?: Target['server'],
): Promise<InstallPlan> {
  const { projectDir } = places;
  const compiled = await compileAtRest(projectDir, compileHooksFile);
  const child = await HandlerProcess.start(compiled, { projectDir, env: process.env });
  child.retire();
  const { declarations } = child;
  // A local file also applies to conversations in subfolders, whose CLAUDE_PROJECT_DIR is another.
  const launcher = scope === 'project' ? `"$CLAUDE_PROJECT_DIR/${LAUNCHER}"` : quote(ownFile(projectDir, 'run.cjs'));
  const wiring = wiringOf(declarations, { launcher, server });
  const change = planSettingsChange(settingsFileOf(scope, places), isWiring, wiring);
  const moved = planRemoval(
    places,
    SCOPES.filter((other) => other !== scope),
  );
  return { projectDir, scope, isResident: server !== undefined, compiled, declarations, wiring, change, moved };
}

function quote(path: string): string {
  const posix = process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  return `'${posix.replaceAll("'", `'\\''`)}'`;
}

/** Only files that hold wiring of ours are parsed, so that damage elsewhere is not in the way. */
export function planRemoval(places: Places, scopes: readonly InstallScope[]): SettingsChange[] {
  return scopes
    .map((scope) => settingsFileOf(scope, places))
    .filter((file) => /hookwright/.test(String(readConfigFile(file))))
    .map((file) => planSettingsChange(file, isWiring, []))
    .filter(({ before, after }) => before !== after);
}

/** Git ignores the folder through a list of its own. Only a shared install lets the portable files through. */
export function makeOwnFolder(projectDir: string, scope: InstallScope): void {
  mkdirSync(join(projectDir, OWN_FOLDER), { recursive: true });
  const shared = scope === 'project' ? ['!.gitignore', '!run.cjs', '!wiring.json'] : [];
  writeOwnFile(projectDir, '.gitignore', `${['*', ...shared].join('\n')}\n`);
}

/** Fills the folder that `makeOwnFolder` made. The settings come last, so that they never name what is not there. */
export async function applyInstall(plan: InstallPlan): Promise<void> {
  const { projectDir, scope, isResident } = plan;
  const command = `hookwright install${isResident ? ' --resident' : scope === 'project' ? ' --scope project' : ''}`;
  writeOwnFile(projectDir, 'run.cjs', readFileSync(programFile('launcher')));
  writeOwnFile(projectDir, 'runtime.bin', packRuntime(buildRuntime(projectDir)));
  writeOwnJson(projectDir, 'compiled.json', plan.compiled);
  writeOwnJson(projectDir, 'wiring.json', describeInstall(plan.declarations, command));
  // A resident install puts its secret in the file.
  await applySettingsChange(plan.change, isResident ? 0o600 : undefined);
  for (const change of plan.moved) await applySettingsChange(change);
}

/** Two installs at once would each write a part of the folder and of the settings, so they take turns. */
export function withInstallLock<Result>(projectDir: string, work: () => Promise<Result>): Promise<Result> {
  const folder = join(projectDir, OWN_FOLDER);
  return isFolder(dirname(folder)) ? withLock(folder, work) : work();
}

export function removeOwnFolder(projectDir: string): void {
  rmSync(join(projectDir, OWN_FOLDER), { recursive: true, force: true });
}
