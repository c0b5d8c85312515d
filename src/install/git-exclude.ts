import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';

/** `tracked` needs the user's hand: git goes on following a file that was once committed. */
export type GitStanding = 'excluded' | 'already-ignored' | 'tracked' | 'no-repository';

/** Keeps a file out of git through the repository's own exclude list, so that no committed file changes. Its folder must exist. */
export function keepOutOfGit(file: string): GitStanding {
  const git = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync('git', args, { cwd: dirname(file), encoding: 'utf8' });
    return status === 0 ? stdout.replace(/\n$/, '') : undefined;
  };
  const name = basename(file);
  const excludeFile = git('rev-parse', '--git-path', 'info/exclude');
  if (excludeFile === undefined) return 'no-repository';
  if (git('ls-files', '--error-unmatch', '--', name) !== undefined) return 'tracked';
  if (git('check-ignore', '--', name) !== undefined) return 'already-ignored';

  const list = resolve(dirname(file), excludeFile);
  const pattern = `/${git('rev-parse', '--show-prefix') ?? ''}${name}`.replace(/[*?[\\]/g, '\\$&');
  mkdirSync(dirname(list), { recursive: true });
  appendFileSync(list, `\n${pattern}\n`);
  return 'excluded';
}

export function diagnoseStanding(file: string, standing: GitStanding | undefined): Diagnostic[] {
  if (standing !== 'tracked') return [];
  const message = 'Git tracks this file, and it now holds a path of this machine.';
  const fix = 'Untrack it with `git rm --cached`, or install with --scope project.';
  return [locate(diagnose('warning', 'local-tracked', message, fix), { file })];
}
