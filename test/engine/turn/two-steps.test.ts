import { describe, expect, test, vi } from 'vitest';
import { allow, ask, context, deny, halt, replaceOutput, rewrite } from '../../../src/sdk/index.js';
import { command, own, project } from '../../support/sandbox.js';
import { call, openHost } from './host.js';

describe('beforeTool and afterTool', () => {
  test('give the rewritten input, and then all that hooks said before and after', async () => {
    const { session, events } = await openHost();
    session.on('PreToolUse', () => [rewrite({ command: 'ls -a' }), context('before')]);
    session.on('PostToolUse', () => [replaceOutput('replaced'), context('after')]);
    const pending = await session.beforeTool({
      name: 'Bash',
      input: { command: 'ls' },
      common: { permission_mode: 'plan' },
    });
    expect(pending).toMatchObject({ proceed: true, input: { command: 'ls -a' } });
    expect((await session.afterTool(pending, { output: 'listed' })).text).toMatch(/^replaced.*before.*after/s);
    expect(events[1]).toMatchObject({ tool_use_id: pending.id, tool_response: 'listed', permission_mode: 'plan' });
  });

  test('a refusal carries its result, and nothing fires after it', async () => {
    const { session, fired } = await openHost();
    session.on('PreToolUse', () => deny('No.'));
    const pending = await session.beforeTool({ name: 'Bash', input: { command: 'ls' } });
    expect(pending).toMatchObject({ proceed: false, result: { status: 'denied', text: 'No.' } });
    expect([await session.afterTool(pending, { output: 'a' }), fired()]).toEqual([pending.result, ['PreToolUse']]);
  });

  test.each([
    [{ error: new Error('broke') }, 'failed', 'broke', 0],
    [{ output: undefined }, 'ok', '', 0],
    [new Error('broke'), 'failed', 'broke', 1],
    [{ stdout: 'bare' }, 'ok', '{"stdout":"bare"}', 1],
  ])('afterTool takes %o, also for a pending call that was stored', async (returned, status, text, warningCount) => {
    const { session, warnings, open } = await openHost();
    const stored = JSON.stringify(await session.beforeTool({ name: 'Bash', input: { command: 'ls' } }));
    expect(await open().afterTool(JSON.parse(stored), returned)).toMatchObject({ status, text });
    expect(warnings()).toHaveLength(warningCount);
  });

  test('questions that are queued come one at a time, and one that is withdrawn never comes', async () => {
    const answers = [];
    const approve = vi.fn(() => new Promise((resolve) => answers.push(resolve)));
    const { session } = await openHost(undefined, { rules: () => 'ask', approve });
    const withdrawn = new AbortController();
    const signals = [undefined, withdrawn.signal, undefined];
    const results = signals.map((signal) =>
      session.runTool(call('Bash', { command: 'ls' }, { signal, queuesApproval: true })),
    );
    await expect.poll(() => answers.length).toBe(1);
    withdrawn.abort();
    expect([(await results[1]).status, answers.length]).toEqual(['aborted', 1]);
    answers[0](true);
    await expect.poll(() => answers.length).toBe(2);
    answers[1](false);
    expect([(await results[0]).status, (await results[2]).status]).toEqual(['ok', 'denied']);
  });
});

describe('a call that is split', () => {
  const tools = { patch: { calls: ({ files }) => files.map((file_path) => ({ name: 'Edit', input: { file_path } })) } };
  const patch = (...files) => call('patch', { files });

  test('is refused whole when a guard denies one part', async () => {
    const guard = { matcher: 'Edit', hooks: [command('echo Locked. >&2; exit 2', { if: 'Edit(*.lock)' })] };
    const box = project({ hooks: { PreToolUse: [guard] } });
    const { session, events } = await openHost(box, { tools });
    expect(await session.runTool(patch('a', 'b.lock', 'c'))).toMatchObject({ status: 'denied', text: 'Locked.' });
    const result = await session.runTool(patch('a', 'b'));
    await session.finishBatch([result]);
    const parts = ['t1', 't1_2'].map((tool_use_id, index) => ({
      tool_use_id,
      tool_input: { file_path: box.path(`project/${'ab'[index]}`) },
    }));
    expect([result.status, events.slice(-3)]).toMatchObject(['ok', [...parts, { tool_calls: parts }]]);
  });

  test.each([
    [[allow(), allow()], 0],
    [[allow(), undefined], 1],
    [[allow(), ask()], 1],
  ])('skips the question only when each part is allowed: %#', async (replies, questions) => {
    const approve = vi.fn(() => true);
    const { session } = await openHost(undefined, { tools, rules: () => 'ask', approve });
    session.on('PreToolUse', { matcher: 'Edit' }, () => replies.shift());
    await session.runTool(patch('a', 'b'));
    expect(approve).toHaveBeenCalledTimes(questions);
  });

  test('is refused when a part is rewritten, or the split fails', async () => {
    const { session, warnings } = await openHost(undefined, { tools });
    expect((await session.runTool(call('patch', {}))).status).toBe('denied');
    session.on('PreToolUse', { matcher: 'Edit' }, () => rewrite({ file_path: 'safe' }));
    expect((await session.runTool(patch('a'))).status).toBe('denied');
    expect(warnings()).toEqual([
      expect.stringContaining('callback of the host failed'),
      expect.stringContaining('rewrote'),
    ]);
  });
});

describe("the host's own name for a mapped tool", () => {
  const tools = { run: { name: 'Bash', fields: { cmd: 'command' } } };

  test("still matches, with the host's fields, and a hook for both names runs once", async () => {
    const log = (name) => command(`echo ${name} $(grep -o '"tool_input":{[^}]*}') >> log`);
    const groups = ['run', 'Bash', 'run|Bash', '', 'Read'].map((matcher) => ({
      matcher,
      hooks: [log(matcher.replace('|', '+') || 'all')],
    }));
    const box = project({ hooks: { PreToolUse: groups } });
    const { session, fired, warnings } = await openHost(box, { tools });
    await session.runTool(call('run', { cmd: 'ls' }));
    expect(box.read('project/log').trim().split('\n').sort()).toEqual([
      'Bash "tool_input":{"command":"ls"}',
      'all "tool_input":{"command":"ls"}',
      'run "tool_input":{"cmd":"ls"}',
      'run+Bash "tool_input":{"command":"ls"}',
    ]);
    expect([fired(), warnings()]).toEqual([['PreToolUse', 'PostToolUse'], []]);
  });

  test('says why a hook for that name does not run', async () => {
    const box = project({ hooks: { PreToolUse: [{ matcher: 'run', hooks: [command('exit 2')] }] } });
    const { session } = await openHost(box, { tools }, { trusted: false });
    const { outcomes } = await session.runTool(call('run', { cmd: 'ls' }));
    expect(outcomes[0].diagnostics).toMatchObject([{ rule: 'untrusted' }]);
  });

  test('can deny, halt and rewrite', async () => {
    const { session } = await openHost(undefined, { tools });
    const replies = { rm: deny('No.'), stop: halt('Enough.'), ls: rewrite({ cmd: 'ls -a' }) };
    session.on('PreToolUse', { if: 'run' }, ({ tool_input }) => replies[tool_input.cmd]);
    const results = await Promise.all(Object.keys(replies).map((cmd) => session.runTool(call('run', { cmd }))));
    expect(results).toMatchObject([{ status: 'denied' }, { halted: true }, { input: { cmd: 'ls -a' } }]);
  });
});

test.each([
  [undefined, { permission: 'ask', input: { command: 'ls' } }],
  [deny('No.'), { permission: 'deny', text: 'No.' }],
  [
    own('PermissionRequest', { decision: { behavior: 'allow', updatedInput: { command: 'ls -a' } } }),
    { permission: 'allow', input: { command: 'ls -a' } },
  ],
])('beforeAsking fires PermissionRequest alone, and gives its answer: %#', async (reply, answer) => {
  const { session, fired } = await openHost();
  session.on('PermissionRequest', () => reply);
  expect(await session.beforeAsking({ name: 'Bash', input: { command: 'ls' } })).toMatchObject(answer);
  expect(fired()).toEqual(['PermissionRequest']);
});

test('each part of a split call has its own result, and may be handed back unchanged', async () => {
  const calls = ({ files }) => files.map((file_path) => ({ name: 'Read', input: { file_path } }));
  const output = { toHooks: (_, { input }) => input.file_path, fromHooks: (text) => text };
  const session = await project({}).session({}, { tools: { many: { calls, output } } });
  const results = [];
  session.on('PreToolUse', ({ tool_input }) => rewrite(tool_input));
  session.on('PostToolUse', ({ tool_response }) => void results.push(tool_response));
  const { status } = await session.runTool({ name: 'many', input: { files: ['/a', '/b'] }, execute: () => 'both' });
  expect([status, results.sort()]).toEqual(['ok', ['/a', '/b']]);
});
