import { expect, test } from 'vitest';
import { COMPILER, REPO, sandbox } from '../support/sandbox.js';

test('sound handlers compile, and each misuse is a compile error', async () => {
  const compilerOptions = { noEmit: true, rootDir: '/', typeRoots: [`${REPO}/node_modules/@types`] };
  const files = [`${REPO}/test/sdk/typed-hooks.ts`];
  const box = sandbox({
    'project/tsconfig.json': { extends: `${REPO}/tsconfig.json`, compilerOptions, files, include: [] },
  });
  expect(await box.node([COMPILER])).toMatchObject({ code: 0, stdout: '' });
});
