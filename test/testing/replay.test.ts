import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Durations } from '../../src/testing/replay/durations.js';
import { command, hooksOn, own, prints, project, REPO } from '../support/sandbox.js';
import { onTerminal } from '../support/terminal.js';

const RECORDED = `${REPO}/test/conversation/projects/-demo-project`;
const GUARD = command('echo "No pushing." >&2; exit 2', { if: 'Bash(git push *)' });

const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const replay = async (box, ...args) => (await box.cli(['replay', '--yes', '--json', ...args])).json();
const call = (text, more = {}) =>
  JSON.stringify({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', id: text, name: 'Bash', input: { command: text } }] },
    ...more,
  });
const withCalls = (settings, calls, files = {}) => project(settings, { 'project/t.jsonl': calls.join('\n'), ...files });

test("the project's own transcripts have 10 tool calls, of which the guard blocks just the push", async () => {
  const box = project(hooksOn('PreToolUse', GUARD));
  fs.cpSync(RECORDED, box.path(`home/.claude/projects/${box.project.replace(/[^A-Za-z0-9]/g, '-')}`), {
    recursive: true,
  });
  expect(await replay(box)).toMatchObject({
    transcripts: 3,
    toolCalls: 10,
    prompts: 4,
    damagedLines: 0,
    blocked: 1,
    hooks: [{ runs: 1, blocked: 1 }],
    groups: [{ reason: 'No pushing.', count: 1, examples: [{ id: 'toolu_5', subject: 'git push origin main' }] }],
  });
  const { code, stdout } = await box.cli(['replay', '--yes']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^Replayed 10 tool calls and 4 prompts.*working directory is gone.*1 × blocked by .*95th percentile/s,
  );
  expect(box.exists('project/c.txt')).toBe(false);
});

test('hooks get the inputs that Claude Code gave them', async () => {
  const log = [{ hooks: [command('cat >> "$HOME/inputs"')] }];
  const box = project({ hooks: { PreToolUse: log, UserPromptSubmit: log } });
  await replay(box, RECORDED, '--jobs', '1');
  const comparable = (inputs) => new Set(inputs.map(({ transcript_path: _, context_window: __, ...input }) => input));
  const recorded = lines(fs.readFileSync(`${REPO}/test/conversation/hooks.jsonl`, 'utf8'))
    .map(({ input }) => input)
    .filter(({ hook_event_name }) => ['PreToolUse', 'UserPromptSubmit'].includes(hook_event_name));
  expect(comparable(lines(box.read('home/inputs')))).toEqual(comparable(recorded));
});

test('rewrites, questions and failures are counted for the hook that made them', async () => {
  const settings = hooksOn(
    'PreToolUse',
    prints(own('PreToolUse', { updatedInput: { command: 'ls -l' } }), { if: 'Bash(ls *)' }),
    prints(own('PreToolUse', { permissionDecision: 'ask' }), { if: 'Bash(rm *)' }),
    command('echo oops >&2; exit 1', { if: 'Bash(ls *)' }),
  );
  const report = await replay(withCalls(settings, [call('ls'), call('ls -l'), call('rm x'), call('pwd')]), 't.jsonl');
  expect(report).toMatchObject({
    blocked: 0,
    hooks: [{ runs: 2, rewritten: 1 }, { asked: 1 }, { failed: 2, rewritten: 0 }],
    groups: [{ decision: 'rewritten', examples: [{ subject: 'ls', rewrittenTo: 'ls -l' }] }, { decision: 'asked' }],
    failures: [{ count: 2, reason: 'exited with code 1: oops' }],
    diagnostics: [{ rule: 'exit-code', count: 2 }],
  });
});

test('reasons that all differ make a bounded report', async () => {
  const calls = Array.from({ length: 30 }, (_, index) => call(`echo ${index}`));
  const box = withCalls(hooksOn('PreToolUse', command('grep -o "echo [0-9]*" >&2; exit 2')), calls);
  const { groups, blocked } = await replay(box, 't.jsonl');
  expect([blocked, groups.length]).toEqual([30, 11]);
  expect(groups[0]).toMatchObject({ reason: '(other reasons)', count: 20, examples: { length: 5 } });
});

test('damaged lines are counted, and --since passes over older events', async () => {
  const at = (timestamp) => call('git push', { timestamp });
  const damaged = ['{"type":"assist', '[]', '{"type":"user"}', call('x').replace('"Bash"', '5')];
  const calls = [`\uFEFF${at('2020-01-01T00:00:00Z')}\r`, ...damaged, '', at(new Date().toISOString())];
  const box = withCalls(hooksOn('PreToolUse', GUARD), calls);
  expect(await replay(box, 't.jsonl')).toMatchObject({ blocked: 2, damagedLines: 4, firstDamaged: { line: 2 } });
  for (const since of ['30d', '2021-01-01'])
    expect(await replay(box, 't.jsonl', '--since', since)).toMatchObject({ blocked: 1, passedOver: 1 });
});

test('--against shows only the decisions that differ', async () => {
  const before = hooksOn('PreToolUse', command('exit 2', { if: 'Bash(git *)' }));
  const box = withCalls(hooksOn('PreToolUse', GUARD), [call('git push'), call('git log'), call('ls')], {
    'project/before.json': before,
  });
  expect(await replay(box, 't.jsonl', '--against', 'before.json')).toMatchObject({
    differing: 1,
    differences: [{ today: 'no objection', against: 'blocked', hook: 'exit 2', examples: [{ subject: 'git log' }] }],
  });
  const same = await box.cli(['replay', 't.jsonl', '--yes', '--against', '.claude/settings.json']);
  expect(same.stdout).toContain('No decision differs.');
});

test('background, HTTP and model hooks are left out unless asked for', async () => {
  let requests = 0;
  const server = http.createServer((_, response) =>
    response.end(JSON.stringify({ decision: 'block', reason: `${++requests}` })),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const others = [
    { type: 'http', url: `http://127.0.0.1:${server.address().port}/` },
    { type: 'prompt', prompt: 'Safe?' },
  ];
  const box = withCalls(hooksOn('PreToolUse', command('touch ran', { async: true }), ...others), [call('ls')]);
  expect(await replay(box, 't.jsonl')).toMatchObject({ hooks: [], failed: 0, leftOut: { length: 3 } });
  expect([box.exists('project/ran'), requests]).toEqual([false, 0]);
  expect(await replay(box, 't.jsonl', '--include', 'background,http')).toMatchObject({
    hooks: [{ runs: 1 }, { blocked: 1 }],
  });
  expect([box.exists('project/ran'), requests]).toEqual([true, 1]);
});

test('the handlers of hooks.ts are named, chosen and compared one by one', async () => {
  const source = (handlers) => `import { deny, on, rewrite } from 'hookwright/sdk'; export default [\n${handlers}];`;
  const box = withCalls({}, [call('ls'), call('git push')], {
    'project/.claude/hooks.ts': source(`
      on('PreToolUse', { name: 'longer', if: 'Bash(ls)' }, () => rewrite({ command: 'ls -l' })),
      on('PreToolUse', { name: 'idle' }, () => {}),
      on('PreToolUse', { name: 'guard', if: 'Bash(git *)' }, () => deny('No.')),`),
    'project/old.ts': source(`on('PreToolUse', { if: 'Bash(git *)' }, () => deny('Never.'))`),
  });
  expect((await replay(box, 't.jsonl')).groups).toMatchObject([
    { decision: 'rewritten', hook: 'longer' },
    { decision: 'blocked', hook: 'guard' },
  ]);
  expect(await replay(box, 't.jsonl', '--hook', 'guard')).toMatchObject({ rewritten: 0, hooks: [{ blocked: 1 }] });
  expect((await replay(box, 't.jsonl', '--against', 'old.ts')).differences).toMatchObject([{ today: 'rewritten' }]);
});

test('--save keeps the blocked call, or the one that --call names, as a scenario that passes', async () => {
  const box = project(hooksOn('PreToolUse', GUARD));
  await replay(box, RECORDED, '--save', '.claude/past.hooks.yaml');
  await replay(box, RECORDED, '--save', '.claude/past.hooks.yaml', '--call', 'toolu_9');
  expect((await box.cli(['test', '--json'])).json()).toMatchObject({
    passed: 2,
    scenarios: [{ name: 'PreToolUse Bash git push origin main' }, { name: 'PreToolUse Read /demo/project/a.txt' }],
  });
});

test('with no terminal it names the hooks and --yes, and runs nothing', async () => {
  const box = withCalls(hooksOn('PreToolUse', command('touch ran')), [call('ls')]);
  const { code, stderr } = await box.cli(['replay', 't.jsonl', '--trust']);
  expect([code, box.exists('project/ran')]).toEqual([1, false]);
  expect(stderr).toMatch(/touch ran.*--yes/s);
});

test.each([
  ['y', true],
  ['n', false],
])('on a terminal it asks, and %s decides', async (key, runs) => {
  const box = withCalls(hooksOn('PreToolUse', command('touch ran')), [call('ls')]);
  const terminal = onTerminal(box, 'hookwright replay t.jsonl --trust');
  await terminal.shows('side effects');
  terminal.type(key);
  const { screen } = await terminal.done;
  expect([box.exists('project/ran'), /█+.* \d+%/.test(screen)]).toEqual([runs, runs]);
});

test.each([
  [[], 'no-transcripts'],
  [['absent.jsonl'], 'missing-file'],
  [['.claude/settings.json'], 'no-transcripts'],
  [['t.jsonl', '--against', 'absent.json'], 'missing-file'],
  [['t.jsonl', '--since', 'lately'], 'usage'],
  [['t.jsonl', '--since', '2026-02-30'], 'usage'],
  [['t.jsonl', '--jobs', '0'], 'usage'],
  [['t.jsonl', '--hook', 'other'], 'no-hooks'],
  [['t.jsonl', '--call', 'other'], 'no-such-call'],
])('replay %j is refused', async (args, rule) => {
  expect((await replay(withCalls(hooksOn('PreToolUse', GUARD), [call('ls')]), ...args)).error.rule).toBe(rule);
});

test('percentiles are those of the sorted durations', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 0, max: 999 }), { minLength: 1, size: 'medium' }),
    (values) => {
      const durations = new Durations();
      for (const value of values) durations.add(value);
      const rank = (percent) => values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
      expect(durations.timing()).toEqual({ medianMs: rank(50), p95Ms: rank(95) });
    },
  );
  fc.assert(property);
});

test('hooks run at once although quick events lie between them', async () => {
  const meet = command('touch "$HOME/$$"; until [ $(ls "$HOME" | wc -l) -ge 2 ]; do sleep 0.05; done', {
    if: 'Bash(git *)',
    timeout: 30,
  });
  const box = withCalls(hooksOn('PreToolUse', meet), [call('git log'), call('ls'), call('ls'), call('git diff')]);
  expect(await replay(box, 't.jsonl', '--jobs', '2')).toMatchObject({ failed: 0, hooks: [{ runs: 2 }] });
});

test('the report is the same however many events are under way', async () => {
  const slowFirst = command('grep -q first && sleep 0.2; echo "No." >&2; exit 2');
  const box = withCalls(
    hooksOn('PreToolUse', slowFirst),
    ['first', 'second', 'third'].map((text) => call(text)),
  );
  const groupsWith = async (jobs) => (await replay(box, 't.jsonl', '--jobs', jobs)).groups;
  const inTurn = await groupsWith('1');
  expect(inTurn).toMatchObject([{ count: 3 }]);
  expect(await groupsWith('3')).toEqual(inTurn);
});
