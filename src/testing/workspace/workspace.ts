import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { isFolder } from '../../config/files.js';
import { type Environment, findGitRoot } from '../../config/places.js';
import { type Diagnostic, describeError, diagnose, HookwrightError } from '../../protocol/diagnostic.js';
import type { Setup } from '../open-session.js';
import { mapTexts } from '../values.js';
import { copyProject } from './copy-project.js';

/** Where hooks are tried: the project itself, or a copy that is thrown away. */
export interface Workspace {
  /** The set-up, moved to this place. */
  setup: Setup;
  /** What the place lacks. */
  diagnostics: Diagnostic[];
  /** Turns paths of the copy back into those of the project, which are still there when a report is read. */
  restorePaths<Value>(value: Value): Value;
}

export function inPlace(setup: Setup): Workspace {
  return {
    setup: { ...setup, projectDir: resolve(setup.projectDir) },
    diagnostics: [],
    restorePaths: (value) => value,
  };
}

export async function withCopy<Result>(setup: Setup, work: (copy: Workspace) => Promise<Result>): Promise<Result> {
  const project = resolve(setup.projectDir);
  const env = withoutRepository(setup.env ?? process.env);
  const root = fs.realpathSync(fs.mkdtempSync(join(env.TMPDIR || tmpdir(), 'hookwright-copy-')));
  const copy = join(root, basename(project) || 'project');
  const moved = { ...setup, projectDir: copy, env };
  try {
    fs.mkdirSync(copy);
    const diagnostics = await giveRepository(project, moved).then(() => [], noRepository);
    copyProject(fs.realpathSync(project), copy);
    const packages = findPackages(dirname(project));
    if (packages) fs.symlinkSync(packages, join(root, 'node_modules'), 'junction');
    return await work({
      setup: moved,
      diagnostics,
      restorePaths: (value) => mapTexts(value, (text) => text.replaceAll(copy, () => project)),
    });
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs a program in the set-up's folder. It rejects, with stderr, unless the program succeeds. */
export async function runProgram({ projectDir, env, signal }: Setup, file: string, args: string[]): Promise<void> {
  const running = promisify(execFile)(file, args, { cwd: projectDir, env, signal, timeout: 60_000 });
  running.child.stdin?.end();
  await running.catch((error: unknown) => {
    throw new HookwrightError('setup-failed', describeError(error).trim());
  });
}

/** Inside a git hook these name the real repository, whatever the working directory. */
function withoutRepository(env: Environment): Environment {
  const namesRepository = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !namesRepository.test(name)));
}

/** Many hooks call git. The copy gets a repository of its own, with no remote through which to reach the real one. */
async function giveRepository(project: string, copy: Setup): Promise<void> {
  const git = (...args: string[]): Promise<void> => runProgram(copy, 'git', args);
  const root = findGitRoot(project);
  if (root === undefined) return;
  if (root !== project) return git('init', '--quiet');
  await git('clone', '--quiet', '--shared', '--no-checkout', '--origin', 'origin', project, '.');
  await git('config', '--remove-section', 'remote.origin');
  await git('reset', '--quiet');
}

function noRepository(error: unknown): Diagnostic[] {
  const message = `The copy of the project has no git repository. ${describeError(error)}`;
  return [diagnose('warning', 'no-repository', message, 'If a hook needs one, see that git works in the project.')];
}

/** In a monorepo, packages are installed above the project. */
function findPackages(folder: string): string | undefined {
  const packages = join(folder, 'node_modules');
  if (isFolder(packages)) return packages;
  return dirname(folder) === folder ? undefined : findPackages(dirname(folder));
}
