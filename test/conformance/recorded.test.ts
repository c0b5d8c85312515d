import { test } from 'vitest';
import { createEngine } from '../../src/index.js';
import { CLI } from '../support/sandbox.js';
import { differences, needsCli, throughCli, throughLibrary } from './lib/play.mjs';
import { caseFiles, readCases } from './lib/sandbox.mjs';

const cases = readCases(caseFiles(new URL('./cases', import.meta.url)));

// The command line adds only flags, stdin and printing, and its start costs more than most cases do.
const everyFortieth = cases.filter((_, index) => index % 40 === 0);
const firstWith = (flag) => cases.find(({ flags }) => flags?.includes(flag));
const withEachFlag = ['--settings', '--plugin-dir', '--skill', '--agent'].map(firstWith);
const forCli = [...new Set([...everyFortieth, ...withEachFlag, ...cases.filter(needsCli)])];
const forLibrary = cases.filter((testCase) => !needsCli(testCase));

test.concurrent.for(forLibrary)('the library decides as Claude Code did: $name', async (testCase, { expect }) => {
  expect(await differences(testCase, throughLibrary(createEngine, { helper: 'off' }))).toEqual([]);
});

test.concurrent.for(forCli)('the command line decides as Claude Code did: $name', async (testCase, { expect }) => {
  expect(await differences(testCase, throughCli(CLI))).toEqual([]);
});
