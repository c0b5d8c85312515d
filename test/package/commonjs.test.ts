import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { installWithoutPeers } from '../handlers/support/without-peers.js';
import { withPackage } from '../support/docs.js';
import { COMPILER, REPO, sandbox } from '../support/sandbox.js';

const { exports } = JSON.parse(fs.readFileSync(path.join(REPO, 'package.json'), 'utf8'));
const ENTRIES = Object.keys(exports)
  .filter((subpath) => exports[subpath].types)
  .map((subpath) => path.posix.join('hookwright', subpath));
const ADAPTERS = ['hookwright/ai-sdk', 'hookwright/langchain'];

test('require gives the same module as import, for every entry', async () => {
  const box = withPackage({
    'project/main.cjs': `
      const required = ${JSON.stringify(ENTRIES)}.map((entry) => [entry, require(entry)]);
      Promise.all(required.map(async ([entry, module]) => module === (await import(entry)))).then(JSON.stringify).then(console.log);`,
  });
  expect((await box.node(['main.cjs'])).json()).toEqual(ENTRIES.map(() => true));
});

test('a CommonJS file gets the types under node16, with every declaration checked', async () => {
  // The adapters' types are those of the frameworks, which are not installed here.
  const entries = ENTRIES.filter((entry) => !ADAPTERS.includes(entry));
  const compilerOptions = { strict: true, module: 'node16', lib: ['es2023'], types: ['node'], noEmit: true };
  const box = sandbox({
    'project/tsconfig.json': { compilerOptions, files: ['main.cts'] },
    'project/main.cts': `
      ${entries.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n')}
      import { createEngine } from 'hookwright';
      import { destructiveCommands } from 'hookwright/guards';
      import { register } from 'hookwright/sdk';
      createEngine({ projectDir: '.', trusted: true }).then((engine) => register(engine.session(), destructiveCommands()));
      // @ts-expect-error A host must say whether the project is trusted.
      createEngine({ projectDir: '.' });`,
  });
  const dist = path.join(installWithoutPeers(box), 'dist');
  await box.node([COMPILER, '--emitDeclarationOnly', '--noCheck', '--outDir', `${dist}/types`], { cwd: REPO });
  expect(await box.node(['scripts/commonjs-types.mjs', dist], { cwd: REPO })).toMatchObject({ code: 0, stderr: '' });
  expect(await box.node([COMPILER, '-p', '.'])).toMatchObject({ code: 0, stdout: '' });
});
