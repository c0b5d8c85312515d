import channels from 'node:diagnostics_channel';
import { beforeAll, test } from 'vitest';
import { BUILT } from '../process/built.js';
import { hooksOn, REPO } from '../support/sandbox.js';
import { differences, needsCli, throughLibrary } from './lib/play.mjs';
import { caseFiles, readCases } from './lib/sandbox.mjs';

const { createEngine } = await import(BUILT);
const hasCommandHook = (testCase) => /"type":"command"|type: command/.test(JSON.stringify(testCase));
const cases = readCases(caseFiles(new URL('./cases', import.meta.url))).filter(
  (testCase) => hasCommandHook(testCase) && !needsCli(testCase),
);

const started = new Set();
const noteStart = ({ process: child }) => queueMicrotask(() => started.add(child.spawnargs.at(-1)));

// The helper ends with the last engine that used it, so this one keeps it up for all cases.
beforeAll(async () => {
  channels.subscribe('child_process', noteStart);
  const settings = hooksOn('Stop', { type: 'command', command: 'true' });
  const keeper = await createEngine({ projectDir: process.env.HOME, trusted: true, helper: 'on', settings });
  await keeper.session().fire('Stop', {});
  return async () => {
    channels.unsubscribe('child_process', noteStart);
    await keeper.close();
  };
});

test.concurrent.for(cases)('decides the same through the helper process: $name', async (testCase, { expect }) => {
  expect(await differences(testCase, throughLibrary(createEngine, { helper: 'on' }))).toEqual([]);
  expect([...started]).toEqual([`${REPO}dist/hookwright-helper.js`]);
});
