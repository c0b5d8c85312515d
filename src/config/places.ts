import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { foldersUp } from '../common/paths.js';
import { readConfigFile } from './files.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface PlaceOptions {
  projectDir: string;
  /** The host's environment, which hooks inherit. Default: `process.env`. */
  env?: Environment;
  /** Default: `HOME` of that environment. */
  homeDir?: string;
  /** Default: `HOOKWRIGHT_MANAGED_DIR`, else the system's folder. */
  managedDir?: string;
}

/** The folders that configuration comes from. All are absolute. */
export interface Places {
  projectDir: string;
  homeDir: string;
  userDir: string;
  managedDir: string;
}

export function systemManagedDir(platform: NodeJS.Platform): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

export function findPlaces({ projectDir, env = process.env, homeDir, managedDir }: PlaceOptions): Places {
  const home = resolve(homeDir ?? (env.HOME || homedir()));
  return {
    projectDir: resolve(projectDir),
    homeDir: home,
    userDir: resolve(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: resolve(managedDir ?? (env.HOOKWRIGHT_MANAGED_DIR || systemManagedDir(process.platform))),
  };
}

export function findGitRoot(folder: string): string | undefined {
  return foldersUp(folder).find((parent) => existsSync(join(parent, '.git')));
}

/** The checkout that a linked worktree belongs to. Undefined when `gitRoot` is no linked worktree. */
export function findMainCheckout(gitRoot: string): string | undefined {
  const textOf = (file: string): string => {
    const content = readConfigFile(file);
    return typeof content === 'string' ? content.trim() : '';
  };
  const [, link] = /^gitdir:\s*(.+)$/.exec(textOf(join(gitRoot, '.git'))) ?? [];
  if (link === undefined) return undefined;
  const gitDir = resolve(gitRoot, link);
  const common = textOf(join(gitDir, 'commondir'));
  const commonDir = resolve(gitDir, common);
  return common && basename(commonDir) === '.git' ? dirname(commonDir) : undefined;
}

/** The project's own local file comes last, so that it wins over the one at the git root. */
export function localSettingsFiles({ projectDir, homeDir }: Places): string[] {
  const root = findGitRoot(projectDir);
  const folders = root && root !== projectDir && root !== homeDir ? [root, projectDir] : [projectDir];
  return folders.map((folder) => join(folder, '.claude', 'settings.local.json'));
}

/** Where Hookwright keeps what it remembers about a user. Never inside a project. */
export function stateDir(env: Environment = process.env): string {
  const base = env.XDG_STATE_HOME || env.LOCALAPPDATA || join(env.HOME || homedir(), '.local', 'state');
  return resolve(env.HOOKWRIGHT_STATE_DIR || join(base, 'hookwright'));
}
