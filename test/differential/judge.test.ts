import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ROWS } from '../../differential/departures.mjs';
import { driftOf } from '../../differential/drift.mjs';
import { judge } from '../../differential/judge.mjs';
import { Recordings } from '../../differential/recordings.mjs';
import { createEngine } from '../../src/index.js';
import { play, throughLibrary } from '../conformance/lib/play.mjs';
import { readCases } from '../conformance/lib/sandbox.mjs';
import { bash, command, hooksOn, REPO, sandbox } from '../support/sandbox.js';

const unscored = readCases([`${REPO}/test/conformance/unscored.jsonl`]);
const guarded = {
  input: { hook_event_name: 'PreToolUse', ...bash('ls') },
  files: { 'project/.claude/settings.json': hooksOn('PreToolUse', command('echo MK_NO >&2; exit 2')) },
};
const DENIED = { permission: 'deny', model: ['MK_NO'] };
const LET_THROUGH = { permission: null, model: [] };

/** Stands in for Claude Code, with one `expect` for each take. The last one repeats. */
const recorded =
  (...takes) =>
  async (_, take) => ({ expect: takes[take] ?? takes.at(-1) });
const playHere = (testCase) => play(testCase, throughLibrary(createEngine, { helper: 'off' }));

test.for([
  ['agreement', [DENIED]],
  ['disagreement', [LET_THROUGH]],
  ['race', [LET_THROUGH, LET_THROUGH, DENIED]],
])('a case is judged as: %s', async ([kind, takes]) => {
  expect(await judge(guarded, { record: recorded(...takes), play: playHere })).toMatchObject({ kind });
});

test('a recording that failed is no agreement', async () => {
  const verdict = await judge(guarded, { record: async () => ({ failure: 'no result' }), play: playHere });
  expect(verdict).toMatchObject({ kind: 'disagreement', differences: ['Claude Code gave no result'] });
});

test.for([
  ['Setup/context', 'Context on Setup'],
  ['plugin: a BOM in hooks.json', "A BOM in a plugin's files"],
  ['reply/two-denies-late-first', 'Two denials'],
  ['PreSkillShellCommand: two denials', 'Two denials'],
  ['if/WebFetch-example', '`"if": "WebFetch(domain:…)"`'],
  ['rewrite beside an ask: ask and allow rewrite', 'A rewrite beside an ask'],
  ['managed first: PermissionRequest, allow, then deny', 'Allow and deny on PermissionRequest'],
])('the recording %s is put down to its row', async ([name, row]) => {
  const testCase = unscored.find((other) => other.name === name);
  const verdict = await judge(testCase, { record: recorded(testCase.expect), play: playHere });
  expect(verdict).toMatchObject({ kind: 'departure', departures: [row] });
});

test('a departure excuses no other difference in its case', async () => {
  const testCase = unscored.find(({ name }) => name === 'reply/two-denies-late-first');
  const record = recorded({ ...testCase.expect, ran: ['a guard that we lost'] });
  expect(await judge(testCase, { record, play: playHere })).toMatchObject({ kind: 'disagreement' });
});

test('whatever is excused is a row of the documented departures', () => {
  const page = fs.readFileSync(`${REPO}/docs/protocol.md`, 'utf8');
  expect(ROWS.filter((row) => !page.includes(`\n| ${row} |`))).toEqual([]);
});

test('a stored case has drifted only if no take repeats it', async () => {
  const stored = { ...guarded, expect: DENIED };
  expect(await driftOf(stored, recorded(LET_THROUGH, DENIED))).toBeUndefined();
  expect(await driftOf(stored, recorded(LET_THROUGH))).toEqual({ expect: LET_THROUGH });
});

test('a kept recording serves the same case, take and release alone', async () => {
  const file = sandbox().path('recordings.jsonl');
  const open = (release) => new Recordings({ observe: async () => ({ expect: DENIED }), release, file });
  await open('1').of(guarded, 0);
  const [same, newer] = [open('1'), open('2')];
  expect(await same.of({ ...guarded, name: 'renamed' }, 0)).toEqual({ expect: DENIED });
  expect(same.made).toBe(0);
  await same.of(guarded, 1);
  await newer.of(guarded, 0);
  expect([same.made, newer.made]).toEqual([1, 1]);
});
