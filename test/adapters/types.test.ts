import { expect, it } from 'vitest';
import { REPO, sandbox } from '../support/sandbox.js';

it("keeps the installed frameworks' types", { timeout: 240_000 }, async () => {
  const compiled = await sandbox().node(['node_modules/typescript/bin/tsc', '-p', 'test/adapters/types'], {
    cwd: REPO,
  });
  expect(compiled).toMatchObject({ stdout: '', code: 0 });
});
