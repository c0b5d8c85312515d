import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { attachHooksFile } from '../../src/hooks-file/attach.js';
import { sandbox } from '../support/sandbox.js';

const FOLDER = "my project's $HOME";

export const hooksFile = (handlers, head = '') =>
  `import { allow, block, context, deny, on, rewrite } from 'hookwright/sdk';\n${head}\nexport default [\n${handlers}\n];\n`;

/** A project with a hooks file, in a folder whose name needs quoting. It has not installed the package. */
export function hooksProject(source, files = {}) {
  const box = sandbox();
  const project = {
    box,
    dir: box.path(FOLDER),
    path: (name) => box.path(`${FOLDER}/${name}`),
    exists: (name) => box.exists(`${FOLDER}/${name}`),
    read: (name) => box.read(`${FOLDER}/${name}`),
    write: (name, content) => box.write(`${FOLDER}/${name}`, content),
    edit: (text) => project.write('.claude/hooks.ts', text),
    settings: (name = 'settings.local.json') => JSON.parse(project.read(`.claude/${name}`)),
    cli: (...args) => box.cli(args, { cwd: project.dir }),
    git: (...args) => spawnSync('git', args, { cwd: project.dir, env: box.env, encoding: 'utf8' }).stdout,
    async install(...flags) {
      const result = await project.cli('install', '--json', ...flags);
      expect(result.stderr).toBe('');
      return result.json();
    },
    /** A session that runs the hooks file as `hookwright run` does. */
    async attached(trusted = true, renews = 'process') {
      const session = await box.session({ projectDir: project.dir });
      await attachHooksFile(session, { trusted, env: box.env, renews });
      return session;
    },
    /** Fires an event through the installed settings alone, as the agent does. */
    fire: async (event, input = {}) => (await box.session({ projectDir: project.dir })).fire(event, input),
  };
  for (const [name, content] of Object.entries({ '.claude/hooks.ts': source, ...files })) project.write(name, content);
  return project;
}
