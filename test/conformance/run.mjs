#!/usr/bin/env node
// Plays recorded cases through `hookwright run --json`: node run.mjs PATH/TO/cli.js [CASES.jsonl ...]
import { differences, throughCli } from './lib/play.mjs';
import { caseFiles, inParallel, readCases } from './lib/sandbox.mjs';

const [cli, ...files] = process.argv.slice(2);
const cases = readCases(files.length ? files : caseFiles(new URL('./cases', import.meta.url)));
let failed = 0;
await inParallel(cases, 3, async (testCase) => {
  const found = await differences(testCase, throughCli(cli));
  if (found.length) console.log(`FAIL ${JSON.stringify(testCase.name)}\n  ${found.join('\n  ')}`);
  failed += Math.sign(found.length);
});
console.log(`${cases.length - failed} passed, ${failed} failed`);
process.exitCode = failed || !cases.length ? 1 : 0;
