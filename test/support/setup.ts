// Gives every test file a bare environment, so that nothing can reach the real home folder or a real key.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// The next file of this worker finds TMPDIR naming a folder that is gone.
process.env.HOOKWRIGHT_TEST_TMPDIR ??= os.tmpdir();
const root = fs.realpathSync(fs.mkdtempSync(path.join(process.env.HOOKWRIGHT_TEST_TMPDIR, 'hookwright-test-')));
for (const name of Object.keys(process.env)) {
  if (!/^(VITEST|NODE_ENV$|HOOKWRIGHT_TEST_)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  PATH: `${path.dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
  HOME: path.join(root, 'home'),
  TMPDIR: root,
  HOOKWRIGHT_MANAGED_DIR: path.join(root, 'managed'),
});
fs.mkdirSync(process.env.HOME);

fc.configureGlobal({ seed: 20_261_225, numRuns: 200 });
afterAll(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
