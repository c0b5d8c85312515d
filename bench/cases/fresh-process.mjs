import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { commands, EVENT } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

fs.mkdirSync('project/.claude', { recursive: true });
fs.writeFileSync('project/.claude/settings.json', JSON.stringify({ hooks: { PreToolUse: [commands('true')] } }));
fs.mkdirSync('node_modules');
fs.symlinkSync(fileURLToPath(new URL('../..', import.meta.url)), 'node_modules/hookwright');

fs.writeFileSync(
  'bare.mjs',
  `import { spawn } from 'node:child_process';
  const child = spawn('/bin/sh', ['-c', 'true']);
  child.stdin.on('error', () => {}).end(JSON.stringify(${JSON.stringify(EVENT)}));
  await new Promise((resolve) => child.on('close', resolve));`,
);
fs.writeFileSync(
  'host.mjs',
  `import { createEngine } from 'hookwright';
  const engine = await createEngine({ projectDir: 'project', trusted: true });
  const { hooks } = await engine.session().fire('PreToolUse', ${JSON.stringify(EVENT)});
  if (hooks[0]?.status !== 'ok') process.exitCode = 1;`,
);

const running = (file) => () => execFileSync(process.execPath, [file]);
const { bare, host } = await race({ bare: running('bare.mjs'), host: running('host.mjs') }, { rounds: 60 });

report('A fresh process with one hook', host / bare, { atMost: 1.7 }, `${duration(host)} against ${duration(bare)}`);
