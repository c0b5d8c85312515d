// Runs each soak in a process of its own, with a bare environment: npm run soak [-- --short] [engine | installed]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({ options: { short: { type: 'boolean' } }, allowPositionals: true });
const [share, minutes] = values.short ? [0.1, 5] : [1, 20];
const SOAKS = [
  { kind: 'engine', script: 'storm.mjs', mode: 'on', events: 20_000 },
  { kind: 'engine', script: 'storm.mjs', mode: 'off', events: 20_000 },
  { kind: 'installed', script: 'installed.mjs', mode: 'installed', events: 2500 },
  { kind: 'installed', script: 'installed.mjs', mode: 'resident', events: 2500 },
];

if (process.platform !== 'linux')
  throw new Error('The soak counts processes and descriptors in /proc, so it needs Linux.');

for (const { kind, script, mode, events } of SOAKS) {
  if (positionals.length > 0 && !positionals.includes(kind)) continue;
  const file = fileURLToPath(new URL(script, import.meta.url));
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hookwright-soak-')));
  const env = { PATH: '/usr/bin:/bin', HOME: `${root}/home`, TMPDIR: root, HOOKWRIGHT_MANAGED_DIR: `${root}/managed` };
  const began = Date.now();
  const { status, error } = spawnSync(process.execPath, ['--expose-gc', file, mode, `${events * share}`], {
    cwd: root,
    env,
    stdio: 'inherit',
    timeout: minutes * 60_000,
  });
  fs.rmSync(root, { recursive: true, force: true });
  const verdict = status === 0 ? 'passed' : `FAILED${error ? ` (${error.code})` : ''}`;
  console.log(`  ${verdict} in ${Math.round((Date.now() - began) / 1000)} s\n`);
  if (status !== 0) process.exitCode = 1;
}
