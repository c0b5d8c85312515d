// Runs the storm with the helper process and without, each in a bare environment: npm run soak [-- --short]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { short } = parseArgs({ options: { short: { type: 'boolean' } } }).values;
const [events, minutes] = short ? [2000, 5] : [20_000, 20];
const storm = fileURLToPath(new URL('storm.mjs', import.meta.url));

if (process.platform !== 'linux')
  throw new Error('The soak counts processes and descriptors in /proc, so it needs Linux.');

for (const helper of ['on', 'off']) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hookwright-soak-')));
  const env = { PATH: '/usr/bin:/bin', HOME: `${root}/home`, TMPDIR: root, HOOKWRIGHT_MANAGED_DIR: `${root}/managed` };
  const began = Date.now();
  const { status, error } = spawnSync(process.execPath, ['--expose-gc', storm, helper, `${events}`], {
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
