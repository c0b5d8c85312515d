// Importing this ends a case that was started outside its network namespace.
import os from 'node:os';

if (Object.keys(os.networkInterfaces()).some((name) => name !== 'lo') || !process.env.CLAUDE_BIN) {
  console.error('Start this through `npm run e2e`, which gives it a network namespace with loopback alone.');
  process.exit(2);
}
