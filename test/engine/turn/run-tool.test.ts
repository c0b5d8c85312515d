import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { command, hooksOn, own, prints, project, sandbox } from '../../support/sandbox.js';

const decides = (permissionDecision, more = {}) => own('PreToolUse', { permissionDecision, ...more });
const answers = (decision) => own('PermissionRequest', { decision });

/** A session whose hooks give these replies, and a Bash tool that records its calls. */
async function host(replies = {}, options = {}, box = sandbox()) {
  const [notices, events] = [[], []];
  const engine = await box.engine();
  engine.observe((input) => void events.push(input));
  const session = engine.session({ onNotice: (notice) => notices.push(notice), ...options });
  for (const [event, reply] of Object.entries(replies))
    session.on(event, typeof reply === 'function' ? reply : () => reply);
  const execute = vi.fn((input) => `ran ${input.command}`);
  return {
    session,
    execute,
    notices,
    events,
    fired: () => events.map((input) => input.hook_event_name),
    reported: () => notices.flatMap(({ diagnostic }) => diagnostic?.rule ?? []),
    run: (more = {}) => session.runTool({ name: 'Bash', input: { command: 'ls' }, id: 't1', execute, ...more }),
  };
}

describe('running a tool', () => {
  it('returns the output, between PreToolUse and PostToolUse', async () => {
    const { run, fired, events } = await host();
    expect(await run()).toMatchObject({
      status: 'ok',
      text: 'ran ls',
      output: 'ran ls',
      isError: false,
      halted: false,
    });
    expect(fired()).toEqual(['PreToolUse', 'PostToolUse']);
    expect(events[1]).toMatchObject({ tool_use_id: 't1', tool_response: 'ran ls', duration_ms: expect.any(Number) });
  });

  it("tells the model a guard's reason, and runs nothing", async () => {
    const box = project(hooksOn('PreToolUse', command('echo "not here" >&2; exit 2')));
    const { run, execute, fired } = await host({}, {}, box);
    expect(await run()).toMatchObject({ status: 'denied', text: 'not here', isError: true });
    expect(execute).not.toHaveBeenCalled();
    expect(fired()).toEqual(['PreToolUse']);
  });

  it('adds context and feedback to the output', async () => {
    const { run } = await host({
      PreToolUse: own('PreToolUse', { additionalContext: 'before' }),
      PostToolUse: { decision: 'block', reason: 'after' },
    });
    expect(await run()).toMatchObject({
      status: 'ok',
      text: 'ran ls\n\n<hook event="PreToolUse">\nbefore\n</hook>\n\n<hook event="PostToolUse">\nafter\n</hook>',
    });
  });

  it.each(['[removed]', ''])('gives the model %j when a hook puts that in place of the output', async (replacement) => {
    const { run } = await host({ PostToolUse: own('PostToolUse', { updatedToolOutput: replacement }) });
    expect(await run()).toMatchObject({ text: replacement, output: replacement, outputReplaced: true });
  });

  it('turns what the tool throws into PostToolUseFailure', async () => {
    const { run, events } = await host({
      PostToolUseFailure: own('PostToolUseFailure', { additionalContext: 'hint' }),
    });
    const error = new Error('no such file');
    const result = await run({ execute: () => Promise.reject(error) });
    expect(result).toMatchObject({ status: 'failed', error, text: expect.stringMatching(/^no such file.*hint/s) });
    expect(events[1]).toMatchObject({
      hook_event_name: 'PostToolUseFailure',
      error: 'no such file',
      is_interrupt: false,
    });
  });

  it('lets the tool run after a halt, then ends the turn', async () => {
    const { run, session, notices } = await host({ PreToolUse: { continue: false, stopReason: 'enough' } });
    const result = await run();
    expect(result).toMatchObject({ status: 'ok', text: 'ran ls', halted: true });
    expect(await session.finishBatch([result])).toMatchObject({ proceed: false, ended: 'halted' });
    expect(notices).toMatchObject([{ kind: 'message', event: 'PreToolUse', text: 'enough' }]);
  });

  it('leaves a deferred call for later', async () => {
    const replies = [decides('defer'), decides('allow')];
    const { run, session, execute, reported, fired } = await host({ PreToolUse: () => replies.shift() });
    expect(await session.finishBatch([await run()])).toMatchObject({ proceed: false, ended: 'deferred' });
    expect(execute).not.toHaveBeenCalled();
    expect(fired()).toEqual(['PreToolUse']);
    expect(reported()).toEqual(['call-deferred']);
    expect((await run()).status).toBe('ok');
  });
});

describe('approval', () => {
  it('refuses an ask when nobody can be asked, and says so', async () => {
    const { run, execute, reported, fired } = await host({ PreToolUse: decides('ask') });
    expect((await run()).status).toBe('denied');
    expect(execute).not.toHaveBeenCalled();
    expect(reported()).toEqual(['no-approver']);
    expect(fired()).toEqual(['PreToolUse', 'PermissionRequest', 'PermissionDenied']);
  });

  it("keeps an ask's reason from the model", async () => {
    const { run } = await host({ PreToolUse: decides('ask', { permissionDecisionReason: 'for the user' }) });
    expect((await run()).text).not.toContain('for the user');
  });

  it('shows the user the rewritten input and the reasons', async () => {
    const approve = vi.fn(() => true);
    const { run } = await host(
      { PreToolUse: decides('ask', { permissionDecisionReason: 'risky', updatedInput: { command: 'ls -l' } }) },
      { approve, rules: () => ({ permission: 'ask', reason: 'a command' }) },
    );
    expect((await run()).text).toBe('ran ls -l');
    expect(approve.mock.calls).toMatchObject([[{ input: { command: 'ls -l' }, reasons: ['risky', 'a command'] }]]);
  });

  it.each([false, undefined, 'no', { approved: 'yes' }])('takes %j for a refusal', async (answer) => {
    const { run, fired } = await host({}, { rules: () => 'ask', approve: () => answer });
    expect(await run()).toMatchObject({ status: 'denied', text: 'The user refused this call.' });
    expect(fired()).not.toContain('PermissionDenied');
  });

  it("passes on the user's reason, and lets a call bring its own callbacks", async () => {
    const { run } = await host({}, { approve: () => true });
    const result = await run({ rules: () => 'ask', approve: () => ({ approved: false, reason: 'Use git.' }) });
    expect(result.text).toContain('Use git.');
  });

  it('lets a PermissionRequest hook answer for the user, with a rewrite', async () => {
    const updatedPermissions = [{ type: 'setMode', mode: 'acceptEdits', destination: 'session' }];
    const decision = { behavior: 'allow', updatedInput: { command: 'ls -a' }, updatedPermissions };
    const { run, notices } = await host({ PermissionRequest: answers(decision) }, { rules: () => 'ask' });
    expect((await run()).text).toBe('ran ls -a');
    expect(notices).toMatchObject([{ kind: 'request', field: 'updatedPermissions', value: updatedPermissions }]);
  });

  it('halts when a PermissionRequest hook denies with interrupt', async () => {
    const decision = { behavior: 'deny', message: 'never', interrupt: true };
    const { run } = await host({ PermissionRequest: answers(decision) }, { rules: () => 'ask', approve: () => true });
    expect(await run()).toMatchObject({ status: 'denied', text: 'never', halted: true });
  });
});

describe("the host's rules", () => {
  const noRm = ({ input }) => (input.command.startsWith('rm') ? { permission: 'deny', reason: 'no rm' } : 'ask');

  it.each(['allow', 'ask', 'defer'])("deny what a hook's %s would not", async (permission) => {
    const approve = vi.fn(() => true);
    const box = project(hooksOn('PreToolUse', prints(decides(permission))));
    const { run, execute, events } = await host({}, { rules: noRm, approve }, box);
    expect(await run({ input: { command: 'rm a' } })).toMatchObject({ status: 'denied', text: 'no rm' });
    expect(execute).not.toHaveBeenCalled();
    expect(approve).not.toHaveBeenCalled();
    expect(events[1]).toMatchObject({ hook_event_name: 'PermissionDenied', reason: 'no rm' });
  });

  it.each([
    ['ls', { PreToolUse: decides('allow', { updatedInput: { command: 'rm a' } }) }],
    ['ls', { PermissionRequest: answers({ behavior: 'allow', updatedInput: { command: 'rm a' } }) }],
    ['rm a', { PreToolUse: decides('allow', { updatedInput: { command: 'ls' } }) }],
  ])('judge %j and its rewrite both', async (text, replies) => {
    const { run } = await host(replies, { rules: noRm });
    expect(await run({ input: { command: text } })).toMatchObject({ status: 'denied', text: 'no rm' });
  });

  it('let the model try again when a PermissionDenied hook says so', async () => {
    const { run } = await host({ PermissionDenied: own('PermissionDenied', { retry: true }) }, { rules: () => 'deny' });
    expect(await run()).toMatchObject({ status: 'denied', text: expect.stringContaining('try this call again') });
  });

  it.each([
    ['throw on a partial rewrite', noRm],
    ['answer nonsense', () => false],
  ])('refuse the call when they %s', async (_, rules) => {
    const { run, reported } = await host(
      { PreToolUse: decides('allow', { updatedInput: { timeout: 900 } }) },
      { rules },
    );
    expect((await run()).status).toBe('denied');
    expect(reported()).toContain('host-callback-failed');
  });

  it('never let a tool run against a deny, or without the approval that it needs', async () => {
    let given: Record<string, unknown> = {};
    const { run } = await host({
      PreToolUse: () => given.hook && decides(given.hook),
      PermissionRequest: () => given.request && answers({ behavior: given.request }),
    });
    const choices = fc.record({
      hook: fc.constantFrom(undefined, 'allow', 'ask', 'defer', 'deny'),
      rule: fc.constantFrom(undefined, 'allow', 'ask', 'always-ask', 'deny'),
      request: fc.constantFrom(undefined, 'allow', 'deny'),
      user: fc.constantFrom(undefined, true, false),
    });
    const property = fc.asyncProperty(choices, async (choice) => {
      given = choice;
      const { hook, rule, request, user } = choice;
      const execute = vi.fn();
      await run({ execute, rules: () => rule, approve: user === undefined ? undefined : () => user });
      const isForbidden = rule === 'deny' || hook === 'deny' || hook === 'defer';
      const isAsked = rule === 'always-ask' || hook === 'ask' || (rule === 'ask' && hook !== 'allow');
      const isGranted = request !== 'deny' && (user === true || (request === 'allow' && rule !== 'always-ask'));
      expect(execute).toHaveBeenCalledTimes(!isForbidden && (!isAsked || isGranted) ? 1 : 0);
    });
    await fc.assert(property, { numRuns: 600 });
  });
});

describe('an abort', () => {
  const never = () => new Promise(() => {});
  const abortsAndHangs = (controller) => () => {
    controller.abort();
    return never();
  };

  it.each(['PreToolUse', 'PermissionRequest', 'approve'])('during %s keeps the tool from running', async (where) => {
    const controller = new AbortController();
    const hangs = abortsAndHangs(controller);
    const { run, execute } = await host(where === 'approve' ? {} : { [where]: hangs }, {
      rules: () => 'ask',
      approve: where === 'approve' ? hangs : () => true,
    });
    expect((await run({ signal: controller.signal })).status).toBe('aborted');
    expect(execute).not.toHaveBeenCalled();
  });

  it('keeps the tool from running when there is no hook at all', async () => {
    const { run, execute } = await host();
    expect((await run({ signal: AbortSignal.abort() })).status).toBe('aborted');
    expect(execute).not.toHaveBeenCalled();
  });

  it('includes closing the session while a guard is deciding', async () => {
    const { run, session, execute } = await host({ PreToolUse: never });
    const running = run();
    await session.close();
    expect((await running).status).toBe('aborted');
    expect(execute).not.toHaveBeenCalled();
  });

  it('of the tool still reaches PostToolUseFailure hooks', async () => {
    const [controller, heard] = [new AbortController(), vi.fn()];
    const { run } = await host({ PostToolUseFailure: heard });
    const execute = () => {
      controller.abort();
      throw new Error('killed');
    };
    expect((await run({ execute, signal: controller.signal })).status).toBe('aborted');
    expect(heard.mock.calls[0][0]).toMatchObject({ is_interrupt: true });
  });

  it('withholds an output that a hook had no time to see', async () => {
    const controller = new AbortController();
    const { run } = await host({ PostToolUse: abortsAndHangs(controller) });
    const result = await run({ signal: controller.signal });
    expect(result).toMatchObject({ status: 'aborted', text: expect.not.stringContaining('ran ls') });
    expect(result.output).toBeUndefined();
  });
});

describe('what the engine cannot take', () => {
  const deep = Array.from({ length: 300 }).reduce((inner) => ({ inner }), {});

  it.each([
    ['is no object', 'ls'],
    ['nests too deep', deep],
  ])('refuses a call whose input %s', async (_, input) => {
    const { run, reported } = await host({}, {}, project(hooksOn('PreToolUse', command('true'))));
    expect((await run({ input })).status).toBe('denied');
    expect(reported().at(-1)).toBe('event-not-fired');
  });

  it('keeps an output that JSON cannot hold, and reports the hooks that missed it', async () => {
    const { run, reported } = await host({}, {}, project(hooksOn('PostToolUse', command('true'))));
    const output = Object.assign([], { toJSON: () => JSON.parse('{') });
    expect(await run({ execute: () => output })).toMatchObject({ status: 'ok', output });
    expect(reported()).toEqual(['event-not-fired']);
  });
});

describe('a session that closes in mid-call', () => {
  it('withdraws a question that the user has not answered', async () => {
    const approve = vi.fn(() => new Promise(() => {}));
    const { session, run, execute } = await host({}, { rules: () => 'ask', approve });
    const result = run();
    await expect.poll(() => approve).toHaveBeenCalled();
    await session.close();
    expect((await result).status).toBe('aborted');
    expect(approve.mock.calls[0][0].signal.aborted).toBe(true);
    expect(execute).not.toHaveBeenCalled();
  });

  it('withholds an output that a PostToolUse hook has not seen', async () => {
    const { session, run } = await host({ PostToolUse: own('PostToolUse', { updatedToolOutput: 'hidden' }) });
    const result = await run({ execute: () => session.close().then(() => 'secret') });
    expect(result.status).toBe('aborted');
    expect(JSON.stringify(result)).not.toContain('secret');
  });
});

it('tells the model that a tool which it invented does not exist', async () => {
  const result = await (await host()).run({ name: 'Teleport', execute: undefined });
  expect(result).toMatchObject({ status: 'failed', text: 'There is no tool named Teleport.' });
});
