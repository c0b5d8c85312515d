// Drives real Claude Code with a scripted model: CLAUDE_BIN=… npm run e2e [-- NAME…]
// Each file in cases/ runs in a network namespace that has loopback alone. It needs root on Linux.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const { CLAUDE_BIN } = process.env;
if (!CLAUDE_BIN) {
  console.error(
    'Set CLAUDE_BIN to a Claude Code that is installed outside this project: see test/conformance/README.md.',
  );
  process.exit(2);
}

const folder = fileURLToPath(new URL('cases', import.meta.url));
const wanted = process.argv.slice(2);
const env = { CLAUDE_BIN, PATH: `${path.dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin` };
for (const name of fs.readdirSync(folder)) {
  if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) continue;
  const isolated = [
    '-n',
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    process.execPath,
    path.join(folder, name),
  ];
  const { status } = spawnSync('unshare', isolated, { env, stdio: 'inherit' });
  console.log(`${status === 0 ? 'passed' : 'FAILED'}  ${name}`);
  if (status !== 0) process.exitCode = 1;
}
