#!/usr/bin/env node
// Plays recorded cases through `hookwright run --json`: node run.mjs PATH/TO/cli.js [CASES.jsonl ...]
import { isDeepStrictEqual } from 'node:util';
import { callProduct, caseFiles, inParallel, markersIn, openSandbox, readCases } from './lib/sandbox.mjs';

const texts = (messages = []) => messages.map((message) => message.text);

/** The outcome, restated in the terms that can be observed of Claude Code from outside. */
function observables(outcome, input, ran) {
  return {
    ran,
    model: markersIn([texts(outcome.toModel), outcome.updatedToolOutput]),
    user: markersIn(texts(outcome.toUser)),
    permission: outcome.permission ?? null,
    halted: outcome.halted,
    proceeds: !(outcome.blocked || outcome.halted),
    keepsWorking: outcome.blocked && !outcome.halted,
    command: (outcome.updatedInput ?? input.tool_input)?.command,
    display: outcome.displayContent ?? input.delta,
  };
}

async function differences(testCase, cli) {
  const box = await openSandbox(testCase);
  try {
    const input = {
      session_id: 'case',
      transcript_path: `${box.root}/transcript.jsonl`,
      cwd: box.project,
      permission_mode: 'default',
      ...box.fill(testCase.input),
    };
    const outcome = await callProduct(
      cli,
      ['run', '--json', '--trust', ...box.fill(testCase.flags ?? [])],
      box,
      JSON.stringify(input),
    );
    const got = observables(outcome, input, box.ran());
    return Object.entries(testCase.expect)
      .filter(
        ([key, want]) =>
          !(key === 'user' ? want.every((marker) => got.user.includes(marker)) : isDeepStrictEqual(got[key], want)),
      )
      .map(([key, want]) => `${key}: want ${JSON.stringify(want)}, got ${JSON.stringify(got[key])}`);
  } catch (error) {
    return [error.message];
  } finally {
    box.close();
  }
}

const [cli, ...files] = process.argv.slice(2);
const cases = readCases(files.length ? files : caseFiles(new URL('./cases', import.meta.url)));
let failed = 0;
await inParallel(cases, 3, async (testCase) => {
  const found = await differences(testCase, cli);
  if (found.length) console.log(`FAIL ${JSON.stringify(testCase.name)}\n  ${found.join('\n  ')}`);
  failed += Math.sign(found.length);
});
console.log(`${cases.length - failed} passed, ${failed} failed`);
process.exitCode = failed || !cases.length ? 1 : 0;
