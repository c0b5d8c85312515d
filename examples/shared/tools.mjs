// The agent's own tools, its own rules, and how hooks written for Claude Code are to see those tools.
import { exec } from 'node:child_process';
import fs from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';

export const MAPPING = {
  read_file: { name: 'Read', fields: { path: 'file_path' } },
  write_file: { name: 'Write', fields: { path: 'file_path', text: 'content' } },
  shell: { name: 'Bash' },
};

/** Files outside the project are off limits, whatever a hook says. A command needs the approval of a hook or the user. */
export const rulesFor =
  (projectDir) =>
  ({ name, input }) => {
    if (name === 'shell') return 'ask';
    if (name === 'review') return 'allow';
    if (resolve(projectDir, input.path ?? '').startsWith(projectDir + sep)) return 'allow';
    return { permission: 'deny', reason: 'Only files in the project may be used.' };
  };

export const toolsFor = (session) => ({
  read_file: {
    description: 'Read a text file.',
    schema: z.object({ path: z.string() }),
    run: ({ path }) => fs.readFile(resolve(session.cwd, path), 'utf8'),
  },
  write_file: {
    description: 'Create or replace a text file.',
    schema: z.object({ path: z.string(), text: z.string() }),
    async run({ path, text }) {
      const file = resolve(session.cwd, path);
      await fs.mkdir(dirname(file), { recursive: true });
      await fs.writeFile(file, text);
      return `Wrote ${path}.`;
    },
  },
  shell: {
    description: 'Run a shell command in the project folder.',
    schema: z.object({ command: z.string() }),
    async run({ command }) {
      const { stdout, stderr } = await promisify(exec)(`${session.envPrelude()}\n${command}`, { cwd: session.cwd });
      return stdout + stderr || 'The command printed nothing.';
    },
  },
});
