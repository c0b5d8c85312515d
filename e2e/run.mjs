// Drives real Claude Code with a scripted model: CLAUDE_BIN=… npm run e2e [-- NAME…]
// Each file in cases/ runs in a network namespace that has loopback alone. It needs root on Linux.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { runIsolated } from '../test/conformance/lib/isolation.mjs';

const folder = fileURLToPath(new URL('cases', import.meta.url));
const wanted = process.argv.slice(2);
for (const name of fs.readdirSync(folder)) {
  if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) continue;
  const status = runIsolated(path.join(folder, name));
  console.log(`${status === 0 ? 'passed' : 'FAILED'}  ${name}`);
  if (status !== 0) process.exitCode = 1;
}
