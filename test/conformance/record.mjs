#!/usr/bin/env node
// Fills in each case's `expect` by playing it through Claude Code. See README.md for how to start it.
import { requireIsolation } from './lib/isolation.mjs';
import { observe } from './lib/observe.mjs';
import { inParallel, readCases } from './lib/sandbox.mjs';

requireIsolation('Set CLAUDE_BIN and start this in a network namespace that has only loopback: see README.md.');
await inParallel(readCases(process.argv.slice(2)), Number(process.env.JOBS ?? 2), async (testCase) => {
  try {
    console.log(JSON.stringify({ ...testCase, expect: (await observe(testCase)).expect }));
  } catch (error) {
    console.error(`${testCase.name}: ${error.message}`);
    process.exitCode = 1;
  }
});
