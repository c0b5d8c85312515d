// One event through the three installed guards, against a script that only parses the event.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { duration, race, report } from '../measure.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const project = path.resolve('project');
// It reads, writes, deletes and calls git, so each guard has something to judge.
const ORDINARY = 'cd app && rm -rf build && grep -n TODO src/index.ts > todo.txt; git push origin main';

function send(command, line) {
  const event = { hook_event_name: 'PreToolUse', cwd: project, tool_name: 'Bash', tool_input: { command: line } };
  return execFileSync('/bin/sh', ['-c', command], { input: JSON.stringify(event), encoding: 'utf8' });
}

for (const folder of ['.claude', 'app']) fs.mkdirSync(`${project}/${folder}`, { recursive: true });
execFileSync('git', ['init', '-q', project]);
fs.writeFileSync(
  `${project}/.claude/hooks.ts`,
  `import { destructiveCommands, protectedPaths, secretFiles } from 'hookwright/guards';
  export default [destructiveCommands(), secretFiles(), protectedPaths(['db/**'])];`,
);
execFileSync(process.execPath, [CLI, 'install', '--trust', '--project', project]);
const settings = JSON.parse(fs.readFileSync(`${project}/.claude/settings.local.json`));
const { command } = settings.hooks.PreToolUse[0].hooks[0];
for (const line of ['git reset --hard', 'cat .env', 'touch db/a']) assert.match(send(command, line), /"deny"/);
assert.doesNotMatch(send(command, ORDINARY), /permissionDecision/);

fs.writeFileSync(
  'usual.mjs',
  "let text = ''; for await (const chunk of process.stdin) text += chunk; JSON.parse(text);",
);

const ms = await race(
  { usual: () => send('exec node usual.mjs', ORDINARY), guards: () => send(command, ORDINARY) },
  { rounds: 60 },
);
const detail = `${duration(ms.guards)} against ${duration(ms.usual)}`;
report('three guards against a bare Node script', ms.guards / ms.usual, { atMost: 1.3 }, detail);
