// The model-labelled set-ups of cases.jsonl, and those of field.jsonl, which were rebuilt from public reports.
// run.mjs scores the built command line on the same cases.
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { checkAndFix } from '../../src/check/fix.js';
import { loadSnapshot } from '../../src/config/snapshot.js';
import { openSandbox, readCases } from '../conformance/lib/sandbox.mjs';
import { diagnosticsIn, failing } from './support.js';

const cases = readCases(['cases', 'field'].map((name) => fileURLToPath(new URL(`./${name}.jsonl`, import.meta.url))));

async function open(testCase) {
  const box = await openSandbox(testCase);
  onTestFinished(() => box.close());
  const pluginDirs = box.fill(testCase.flags ?? []).filter((flag) => flag !== '--plugin-dir');
  return { box, options: { projectDir: box.project, env: box.env, managedDir: `${box.root}/managed`, pluginDirs } };
}

test.each(cases)('$name is failed by its rule and no other, or not at all', async (testCase) => {
  const { box, options } = await open(testCase);
  const found = failing(await diagnosticsIn(box, options));
  expect(found.map(({ rule }) => rule)).toEqual(testCase.mistake ? [testCase.rule] : []);
  for (const finding of found) {
    expect(finding).toMatchObject({ file: expect.stringContaining(box.root), fix: expect.any(String) });
    expect(finding.line).toBeGreaterThan(0);
  }
});

const FIXABLE =
  /^(event-typo|agent-in-subfolder|plugin-unquoted-root|matcher-(case|bare-mcp-server)|script-(not-executable|crlf)|path-.*|reason-on-stdout)$/;

test.each(cases)('--fix on $name leaves a sound set-up or an untouched one', async (testCase) => {
  const { options } = await open(testCase);
  const first = await checkAndFix(options);
  expect(first.fixed.map(({ rule }) => rule)).toEqual(FIXABLE.test(testCase.name) ? [testCase.rule] : []);
  if (first.fixed.length === 0) return;
  expect(failing(first.problems.map(({ diagnostic }) => diagnostic))).toEqual([]);
  // An agent's hooks are loaded only while it runs.
  const hooks = testCase.name.startsWith('agent-') ? [] : [expect.anything()];
  expect(await loadSnapshot(options)).toMatchObject({ hooks, diagnostics: [] });
  expect((await checkAndFix(options)).fixed).toEqual([]);
});
