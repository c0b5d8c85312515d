// Runs a project's hooks inside bubblewrap: no network, no home, and the project read-only at /workspace.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createEngine } from 'hookwright';

const checkout = fileURLToPath(new URL('project', import.meta.url));
const SYSTEM = ['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives'];

/** `--die-with-parent` and a PID namespace make `kill` end all that the hook has started. */
function inBubblewrap({ file, args, cwd, env, paths }) {
  const options = [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ...SYSTEM.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    ...['--ro-bind', checkout, '/workspace', '--chdir', cwd],
    ...paths.flatMap(({ path, isWritable }) => [isWritable ? '--bind' : '--ro-bind', path, path]),
    // A project's settings can set variables such as LD_PRELOAD, so they must not reach bwrap itself.
    ...['--clearenv', ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value])],
  ];
  return spawn('bwrap', [...options, '--', file, ...args]);
}

const settings = JSON.parse(readFileSync(`${checkout}/.claude/settings.json`, 'utf8'));
const engine = await createEngine({
  projectDir: '/workspace',
  trusted: true,
  sources: { project: settings, user: false, local: false, plugins: false },
  executor: inBubblewrap,
});
const session = engine.session({ env: { TENANT: 'acme' }, onNotice: ({ text }) => console.log(text) });

await session.submitPrompt('Tidy up.');
console.log(`env: ${JSON.stringify(await session.resolveEnv())}`);
for (const command of ['rm -r build', 'ls']) {
  const { status } = await session.runTool({
    name: 'Bash',
    input: { command },
    execute: () => 'Your tool would run here.',
  });
  console.log(`${command}: ${status}`);
}
await session.finishTurn('Done.');
await engine.close();
