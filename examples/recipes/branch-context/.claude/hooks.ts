// Tells the model where the repository stands whenever a session starts, resumes or is compacted.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { context, on } from 'hookwright/sdk';

const SHARED_BRANCHES = ['main', 'master'];
const MOST_CHANGES = 20;

export default [
  on('SessionStart', { name: 'branch context', timeout: 10 }, async (_, { cwd, signal }) => {
    // git fails outside a repository, and before the first commit. There is then nothing to tell.
    const git = (...args: string[]) =>
      promisify(execFile)('git', ['--no-optional-locks', ...args], { cwd, signal }).then(
        ({ stdout }) => stdout.split('\n').filter(Boolean),
        () => [],
      );
    const [[branch], [heading, ...changes], commits] = await Promise.all([
      git('branch', '--show-current'),
      git('status', '--short', '--branch'),
      git('log', '-5', '--format=%h %s'),
    ]);
    if (!heading) return undefined;

    // The heading also says how far the branch is ahead of its upstream, or behind.
    const lines = [`Git branch: ${heading.replace('## ', '')}`];
    if (branch && SHARED_BRANCHES.includes(branch))
      lines.push('This branch is shared. Make another before you commit.');
    lines.push(
      changes.length > 0 ? 'Uncommitted changes:' : 'No uncommitted changes.',
      ...changes.slice(0, MOST_CHANGES),
    );
    if (changes.length > MOST_CHANGES) lines.push(`and ${changes.length - MOST_CHANGES} more`);
    if (commits.length > 0) lines.push('Latest commits:', ...commits);
    return context(lines.join('\n'));
  }),
];
