import fs from 'node:fs';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { installWithoutPeers } from '../handlers/support/without-peers.js';
import { COMPILER, REPO, sandbox } from '../support/sandbox.js';

const released = (name) => fs.readFileSync(new URL(`64c56fe/${name}`, import.meta.url), 'utf8');
const names = JSON.parse(released('names.json'));

test.each(Object.entries(names.exports))('%s still has all its exports', async (entry, exported) => {
  expect(Object.keys(await import(`${REPO}dist/${entry}.js`))).toEqual(expect.arrayContaining(exported));
});

test.each(Object.entries(names.flags))('hookwright %s still takes all its flags', async (words, flags) => {
  const [name, subcommand] = words.split(' ');
  const command = new Command(name);
  (await import(`../../src/cli/commands/${name}.ts`)).define(command);
  const { options } = command.commands.find((each) => each.name() === subcommand) ?? command;
  expect(['--help', ...options.map(({ long }) => long)]).toEqual(expect.arrayContaining(flags));
});

test('a typed program compiles against the published types, and sees what it saw then', async () => {
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', lib: ['es2023'], types: ['node'] };
  const box = sandbox({
    'project/package.json': { type: 'module' },
    'project/tsconfig.json': { compilerOptions, files: ['program.ts'] },
    'project/program.ts': released('program.ts'),
  });
  const types = `${installWithoutPeers(box)}/dist/types`;
  await box.node([COMPILER, '--emitDeclarationOnly', '--noCheck', '--outDir', types], { cwd: REPO });
  expect(await box.node([COMPILER])).toMatchObject({ code: 0, stdout: '' });
  expect((await box.node(['program.js'])).json()).toEqual(JSON.parse(released('program-output.json')));
});
