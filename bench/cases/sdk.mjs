// One event through five installed handlers, against a script that only parses the event.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { duration, race, report } from '../measure.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const EVENT = JSON.stringify({
  hook_event_name: 'PreToolUse',
  cwd: process.cwd(),
  tool_name: 'Bash',
  tool_input: { command: 'cd app && git push --force' },
});
const shell = (command) => execFileSync('/bin/sh', ['-c', command], { input: EVENT, encoding: 'utf8' });

/** Installs five handlers that each test the command, and gives the hook that the settings then hold. */
function install(project, test) {
  const handlers = ['rm', 'curl', 'dd', 'mkfs', 'git'].map(
    (name) => `on('PreToolUse', { matcher: 'Bash' }, ({ tool_input: { command } }) => {
      if (${test(name)}) return deny('No ${name}.');
    })`,
  );
  fs.mkdirSync(`${project}/.claude`, { recursive: true });
  fs.writeFileSync(
    `${project}/.claude/hooks.ts`,
    `import { deny, on, simpleCommands } from 'hookwright/sdk';\nexport default [${handlers}];`,
  );
  execFileSync(process.execPath, [CLI, 'install', '--trust', '--project', project]);
  const { command } = JSON.parse(fs.readFileSync(`${project}/.claude/settings.local.json`)).hooks.PreToolUse[0]
    .hooks[0];
  assert.match(shell(command), /"deny".*No git/);
  return () => shell(command);
}

// The quickest way to write such a script, and the way that most are written.
fs.writeFileSync('least.cjs', "JSON.parse(require('node:fs').readFileSync(0, 'utf8'));");
fs.writeFileSync(
  'usual.mjs',
  "let text = ''; for await (const chunk of process.stdin) text += chunk; JSON.parse(text);",
);

const ms = await race(
  {
    least: () => shell('exec node least.cjs'),
    usual: () => shell('exec node usual.mjs'),
    plain: install('plain', (name) => `command.includes('${name} ')`),
    parsing: install('parsing', (name) => `simpleCommands(command).some(({ name }) => name === '${name}')`),
  },
  { rounds: 60 },
);

const against = (name, baseline) => `${duration(ms[name])} against ${duration(ms[baseline])}`;
report('five handlers against a bare Node script', ms.plain / ms.usual, { atMost: 1.2 }, against('plain', 'usual'));
report('five that parse the shell line', ms.parsing / ms.usual, { atMost: 1.2 }, against('parsing', 'usual'));
console.log(
  `      five handlers against the least that Node can do, a CommonJS readFileSync: ${(ms.plain / ms.least).toFixed(2)} times (${against('plain', 'least')})`,
);
