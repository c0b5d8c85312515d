import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { eventsSeen, writeFiles } from '../../test/hosts/project.mjs';

export const REPO = path.resolve(import.meta.dirname, '../..');

/** A temporary repository that has Hookwright, with a home of its own. Paths are from the project. */
export function makeBox(files) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'host-')));
  const [project, home, managed] = ['project', 'home', 'managed'].map((name) => path.join(root, name));
  for (const folder of [`${project}/node_modules`, home, managed]) fs.mkdirSync(folder, { recursive: true });
  fs.symlinkSync(REPO, `${project}/node_modules/hookwright`);
  writeFiles(root, { '.gitignore': 'node_modules\n', ...files });

  const env = { PATH: process.env.PATH, HOME: home, SHELL: '/bin/bash', HOOKWRIGHT_MANAGED_DIR: managed };
  const run = (program, args) => execFileSync(program, args, { cwd: project, env, encoding: 'utf8' });
  const git = (...args) => run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
  git('init', '-q');
  const has = (name) => fs.existsSync(path.resolve(project, name));
  return {
    root,
    project,
    home,
    env,
    git,
    has,
    read: (name) => (has(name) ? fs.readFileSync(path.resolve(project, name), 'utf8') : ''),
    write: (more) => writeFiles(root, more),
    cli: (...args) => run(process.execPath, [`${REPO}/dist/cli.js`, ...args]),
    /** The events that the witness hook was given, or those of one name. */
    seen: (name) => eventsSeen(root).filter((event) => !name || event.hook_event_name === name),
    remove: () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  };
}
