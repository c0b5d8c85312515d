import { describe, expect, test } from 'vitest';
import { context, deny, on, register, replaceOutput, rewrite } from '../../src/sdk/index.js';
import { bash, own, rules, sandbox, texts } from '../support/sandbox.js';

describe.each([
  ['session.on', (session, ...args) => session.on(...args)],
  ["the SDK's on", (session, ...args) => register(session, [on(...args)])],
])('%s', (_, add) => {
  async function fire(returned, event = 'PreToolUse', input = bash('ls')) {
    const session = await sandbox().session();
    add(session, event, () => returned);
    return session.fire(event, input);
  }

  test.each([
    deny('No.'),
    Promise.resolve(deny('No.')),
    { decision: 'block', reason: 'No.' },
    own('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'No.' }),
    [undefined, { decision: 'block', reason: 'No.' }],
  ])('denies with %j', async (returned) => {
    expect(await fire(returned)).toMatchObject({ permission: 'deny', toModel: [{ text: 'No.' }], diagnostics: [] });
  });

  test('keeps a deny beside another, and beside a condition that was false', async () => {
    expect(await fire([deny('a'), false, deny('b')])).toMatchObject({
      permission: 'deny',
      toModel: [{ text: 'a\n\nb' }],
    });
  });

  test('withholds an output that holds itself from a guard that fails on it', async () => {
    const session = await sandbox().session({}, { onNotice() {} });
    add(session, 'PostToolUse', { onFailure: 'block' }, () => replaceOutput({ secret: 'hidden' }));
    const output = { secret: 'key' };
    output.self = output;
    const result = await session.runTool({ name: 'Query', input: {}, execute: () => output });
    expect([result.status, result.output]).toEqual(['failed', undefined]);
  });

  test('takes replies and JSON in one list', async () => {
    const outcome = await fire([rewrite({ timeout: 5 }), context('a'), own('PreToolUse', { additionalContext: 'b' })]);
    expect([outcome.updatedInput, texts(outcome.toModel)]).toEqual([{ command: 'ls', timeout: 5 }, ['a\n\nb']]);
  });

  test('reports a reply that has no effect on the event', async () => {
    expect(rules(await fire(deny('No.'), 'Stop', {}))).toEqual(['invalid-output']);
  });

  test.each([
    [{ matchr: 'Bash' }, /Did you mean "matcher"/],
    [{ tool: 'Bash' }, /no option "tool"/],
    [{ matcher: /Bash/ }, /"matcher" must be a string/],
    [{ timeout: '5' }, /number of seconds/],
    [{ onFailure: 'deny' }, /"block" or "continue"/],
    [{ matcher: '(' }, /never matches/],
    [{ if: 'Bash(' }, /malformed/],
    [{ matcher: 'Write', if: 'Bash(ls)' }, /Make them agree/],
  ])('refuses the options %j', async (options, why) => {
    const session = await sandbox().session();
    expect(() => add(session, 'PreToolUse', options, () => {})).toThrow(why);
  });

  test('tells the host of a rejection that comes after the timeout, but not of one that heeds the signal', async () => {
    const notices = [];
    const session = await sandbox().session({}, { onNotice: ({ diagnostic }) => notices.push(diagnostic) });
    const rejectsWith =
      (error) =>
      (_, { signal }) =>
        new Promise((_, reject) =>
          signal.addEventListener('abort', () => setTimeout(reject, 0, error ?? signal.reason)),
        );
    add(session, 'Stop', { timeout: 0.3 }, rejectsWith(undefined));
    add(session, 'Stop', { timeout: 0.5 }, rejectsWith(new Error('too late')));
    await session.fire('Stop', {});
    await expect
      .poll(() => notices)
      .toMatchObject([{ rule: 'late-error', message: expect.stringContaining('too late') }]);
  });
});

test('addHook refuses a misspelt scope or option', async () => {
  const session = await sandbox().session();
  expect(() => session.addHook('PreToolUse', { type: 'command', command: 'true' }, { matchr: 'a' })).toThrow(
    /"matcher"/,
  );
  expect(() => session.addHook('PreToolUse', { type: 'callback', callback() {}, onFailur: 'block' })).toThrow(
    /"onFailure"/,
  );
});

test('a plan and a stream list the handlers of a chain', async () => {
  const session = await sandbox().session();
  register(
    session,
    ['first', 'second'].map((name) => on('Stop', { name }, () => {})),
  );
  expect(session.plan('Stop', {}).run.map(({ hook }) => hook.label)).toEqual(['first', 'second']);
  const steps = [];
  for await (const { type, hook, run } of session.stream('Stop', {}))
    steps.push(`${type} ${hook?.label ?? run?.hook ?? ''}`);
  expect(steps).toEqual(['start first', 'result first', 'start second', 'result second', 'outcome ']);
});
