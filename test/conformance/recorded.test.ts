import { test } from 'vitest';
import { createEngine } from '../../src/index.js';
import { CLI } from '../support/sandbox.js';
import { differences, throughCli, throughLibrary } from './lib/play.mjs';
import { caseFiles, readCases } from './lib/sandbox.mjs';

const files = caseFiles(new URL('./cases', import.meta.url));
const cases = readCases(files);

// The command line adds only flags, stdin and printing, and its start costs more than most cases do.
const everyFortieth = files.flatMap((file) => readCases([file]).filter((_, index) => index % 40 === 0));
const firstWith = (flag) => cases.find(({ flags }) => flags?.includes(flag));
const spread = [...everyFortieth, firstWith('--settings'), firstWith('--plugin-dir')];

test.concurrent.for(cases)('the library decides as Claude Code did: $name', async (testCase, { expect }) => {
  expect(await differences(testCase, throughLibrary(createEngine, { helper: 'off' }))).toEqual([]);
});

test.concurrent.for(spread)('the command line decides as Claude Code did: $name', async (testCase, { expect }) => {
  expect(await differences(testCase, throughCli(CLI))).toEqual([]);
});
