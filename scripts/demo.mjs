// Shows the example project refusing one command and passing another. An empty home keeps your own hooks out of it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const inRepo = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'hookwright-demo-'));
const { PATH, TERM, NO_COLOR } = process.env;
const env = { PATH, TERM, NO_COLOR, HOME: home, HOOKWRIGHT_MANAGED_DIR: home };

for (const [command, expected] of [
  ['git push --force', 2],
  ['git push origin main', 0],
]) {
  console.log(`\n$ hookwright run PreToolUse --bash "${command}"\n`);
  const args = [inRepo('dist/cli.js'), 'run', 'PreToolUse', '--bash', command, '--trust'];
  const { status } = spawnSync(process.execPath, args, { cwd: inRepo('examples/project'), env, stdio: 'inherit' });
  if (status !== expected) process.exitCode = 1;
}
fs.rmSync(home, { recursive: true });
