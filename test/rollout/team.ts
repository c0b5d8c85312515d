import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { hooksFile, hooksProject } from '../hooks-file/project.js';
import { bash, texts } from '../support/sandbox.js';

/** A guard that writes a line for each of its runs. */
export const countingGuard = (reason = 'No.', more = '') =>
  hooksFile(
    `on('PreToolUse', { name: 'guard', matcher: 'Bash', onFailure: 'block' }, ({ tool_input }, { projectDir }) => {
      appendFileSync(process.env.TMPDIR + '/runs', projectDir + '\\n');
      if (tool_input.command.includes('forbidden')) return deny(${JSON.stringify(reason)});
    }), ${more}`,
    "import { appendFileSync } from 'node:fs';",
  );

/** A repository with a hooks file, on a machine whose PATH has Node and the system's tools but no Hookwright. */
export function team(source = countingGuard(), files = {}) {
  const project = hooksProject(source, { '.gitignore': 'node_modules\n', ...files });
  const { box } = project;
  fs.mkdirSync(box.path('bin'));
  fs.symlinkSync(process.execPath, box.path('bin/node'));
  box.env.PATH = `${box.path('bin')}:/usr/bin:/bin`;
  const git = (cwd, ...args) => {
    const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.test'];
    const { status, stdout, stderr } = spawnSync('git', [...identity, ...args], {
      cwd,
      env: box.env,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  };
  git(project.dir, 'init', '-q', '-b', 'main');
  onTestFinished(() => project.cli('serve', '--stop'));

  const commit = () => {
    git(project.dir, 'add', '-A');
    git(project.dir, 'commit', '-qm', 'Hooks');
  };
  return {
    ...project,
    git: (...args) => git(project.dir, ...args),
    commit,
    async rollOut() {
      await project.install('--scope', 'project');
      commit();
    },
    clone(name = 'clone', ...flags) {
      git(box.root, 'clone', '-q', ...flags, project.dir, name);
      return box.path(name);
    },
    worktree(name = 'feature') {
      git(project.dir, 'worktree', 'add', '-q', `.claude/worktrees/${name}`);
      return project.path(`.claude/worktrees/${name}`);
    },
    /** A conversation that has started, through the settings alone. */
    async converse(projectDir = project.dir, options = {}) {
      const session = await box.session({ projectDir, ...options });
      const start = await session.fire('SessionStart', { source: 'startup' });
      return {
        session,
        toldAtStart: texts(start.toUser).join('\n'),
        /** What was said of one command, and the project folder of each run of the counting guard. */
        async bash(command) {
          box.write('runs', '');
          const { toModel, toUser, hooks } = await session.fire('PreToolUse', bash(command));
          const runs = box.read('runs').split('\n').filter(Boolean);
          return { denied: texts(toModel).join(), told: texts(toUser).join(), runs, hooks };
        },
      };
    },
  };
}

export const rulesOf = (result) =>
  result
    .json()
    .diagnostics.filter(({ severity }) => severity !== 'info')
    .map(({ rule }) => rule);
