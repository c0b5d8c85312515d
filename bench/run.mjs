// Runs each file in cases/ in a process of its own, with a bare environment: npm run bench [-- NAME…]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('cases', import.meta.url));
const wanted = process.argv.slice(2);
const names = fs
  .readdirSync(folder)
  .filter((name) => wanted.length === 0 || wanted.some((part) => name.includes(part)));

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${os.type()}\n`);
for (const name of names) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hookwright-bench-')));
  const env = {
    PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: root,
    TMPDIR: root,
    HOOKWRIGHT_MANAGED_DIR: path.join(root, 'managed'),
  };
  const { status } = spawnSync(process.execPath, ['--expose-gc', path.join(folder, name)], {
    cwd: root,
    env,
    stdio: 'inherit',
  });
  fs.rmSync(root, { recursive: true, force: true });
  if (status !== 0) process.exitCode = 1;
}
