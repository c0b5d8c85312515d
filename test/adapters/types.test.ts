import { expect, it } from 'vitest';
import { COMPILER, REPO, sandbox } from '../support/sandbox.js';

it("keeps the installed frameworks' types", async () => {
  const compiled = await sandbox().node([COMPILER, '-p', 'test/adapters/types'], {
    cwd: REPO,
  });
  expect(compiled).toMatchObject({ stdout: '', code: 0 });
});
