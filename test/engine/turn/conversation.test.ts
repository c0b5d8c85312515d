import { expect, it, onTestFinished, vi } from 'vitest';
import { command, hooksOn, own, prints, project, sandbox } from '../../support/sandbox.js';

async function converse(box = sandbox()) {
  const [notices, events] = [[], []];
  const engine = await box.engine();
  engine.observe((input) => void events.push(input));
  const session = engine.session({ onNotice: (notice) => notices.push(notice) });
  const run = () => session.runTool({ name: 'Bash', input: { command: 'ls' }, id: 't1', execute: () => 'a.txt' });
  return { engine, session, notices, events, run, fired: () => events.map((input) => input.hook_event_name) };
}

it('starts the session with the first prompt, and ends it once', async () => {
  const { session, fired } = await converse(project(hooksOn('SessionStart', command('echo on main'))));
  expect((await session.submitPrompt('one')).context).toBe('<hook event="SessionStart">\non main\n</hook>');
  expect(await session.submitPrompt('two')).toMatchObject({ proceed: true, context: '' });
  await Promise.all([session.end(), session.end()]);
  expect(fired()).toEqual(['SessionStart', 'UserPromptSubmit', 'UserPromptSubmit', 'SessionEnd']);
});

it("drops a refused prompt, tells the user, and keeps the session's context for the next", async () => {
  const { session, notices } = await converse(project(hooksOn('SessionStart', command('echo on main'))));
  session.on('UserPromptSubmit', ({ prompt }) => (prompt === 'secret' ? { decision: 'block', reason: 'no' } : {}));
  expect(await session.submitPrompt('secret')).toMatchObject({ proceed: false, ended: 'blocked', context: '' });
  expect(notices).toMatchObject([{ kind: 'message', text: 'no' }]);
  expect((await session.submitPrompt('hello')).context).toContain('on main');
});

it('does not let a prompt through unchecked after an abort, and starts again with the next', async () => {
  const { session } = await converse(project(hooksOn('SessionStart', command('echo on main'))));
  expect((await session.submitPrompt('a', { signal: AbortSignal.abort() })).ended).toBe('aborted');
  expect((await session.submitPrompt('b')).context).toContain('on main');
});

it("gives all events of a turn that turn's prompt_id", async () => {
  const { session, run, events } = await converse();
  await session.start('resume');
  for (const prompt of ['one', 'two']) {
    await session.submitPrompt(prompt);
    await session.finishBatch([await run()]);
    await session.finishTurn('done');
  }
  const [start, ...rest] = events;
  const ids = rest.map((input) => input.prompt_id);
  expect(start.source).toBe('resume');
  expect(ids).toEqual([...Array(5).fill(ids[0]), ...Array(5).fill(ids[5])]);
  expect(ids[0]).not.toBe(ids[5]);
});

it('shows PostToolBatch what the model was told, and ends the turn on its block', async () => {
  const { session, run, events } = await converse();
  session.on('PostToolBatch', () => ({ decision: 'block', reason: 'budget' }));
  expect((await session.finishBatch([await run()])).ended).toBe('blocked');
  expect(events.at(-1).tool_calls).toEqual([
    { tool_name: 'Bash', tool_input: { command: 'ls' }, tool_use_id: 't1', tool_response: 'a.txt' },
  ]);
});

it('keeps working while a Stop hook objects, up to the cap', async () => {
  const { session, notices } = await converse();
  session.on('Stop', () => ({ decision: 'block', reason: 'again' }));
  const contexts = [];
  for (let next = await session.finishTurn(); next.proceed; next = await session.finishTurn())
    contexts.push(next.context);
  expect(contexts).toEqual(Array(8).fill('<hook event="Stop">\nagain\n</hook>'));
  expect(notices.at(-1).diagnostic.rule).toBe('stop-cap');
});

it("brings a background hook's context to the model's next call, once", async () => {
  const late = prints(own('PostToolUse', { additionalContext: 'lint failed' }), { async: true });
  const { session, run } = await converse(project(hooksOn('PostToolUse', late)));
  expect((await run()).text).toBe('a.txt');
  await expect
    .poll(async () => (await session.submitPrompt('go')).context, { timeout: 20_000 })
    .toContain('lint failed');
  expect((await session.submitPrompt('go')).context).toBe('');
});

it('has the context ready when a hook wakes the host', async () => {
  const { session, run } = await converse(
    project(hooksOn('PostToolUse', command('echo tests broke >&2; exit 2', { asyncRewake: true }))),
  );
  const woken = new Promise((resolve) => session.onWake(() => resolve(session.takeContext())));
  await run();
  expect(await woken).toContain('tests broke');
});

it('reports context that the model never got', async () => {
  const late = prints(own('Stop', { additionalContext: 'too late' }), { async: true });
  const { session, notices } = await converse(project(hooksOn('Stop', late)));
  await session.finishTurn();
  await session.end('other', { background: 'drain' });
  expect(notices.at(-1)).toMatchObject({ diagnostic: { rule: 'context-undelivered' } });
});

it.each([
  [{ status: 429 }, 'rate_limit'],
  [{ statusCode: 401 }, 'authentication_failed'],
  [{ status: 400 }, 'invalid_request'],
  [{ lastError: { statusCode: 529 } }, 'server_error'],
  [{}, 'unknown'],
])('names the API error %j %s', async (fields, error) => {
  const { session, events } = await converse();
  await session.failTurn(Object.assign(new Error('why'), fields));
  expect(events).toMatchObject([{ hook_event_name: 'StopFailure', error, error_details: 'why' }]);
});

it('runs Interrupt hooks although the signal has fired', async () => {
  const { session } = await converse();
  const heard = vi.fn();
  session.on('Interrupt', heard);
  await session.failTurn(new Error('aborted'), { signal: AbortSignal.abort() });
  expect(heard).toHaveBeenCalledOnce();
});

it('reports a damaged settings file once, with its place', async () => {
  const { session, notices, run } = await converse(project('{ "hooks": {,} }'));
  await session.submitPrompt('go');
  await run();
  expect(notices).toMatchObject([{ kind: 'diagnostic', text: expect.stringMatching(/settings\.json:1:\d+: /) }]);
});

it('warns through the process when the host takes no notices', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const session = await sandbox().session();
  session.on('Stop', () => ({ systemMessage: 'look\u001b[2J' }));
  await session.finishTurn();
  expect(warn.mock.calls).toEqual([['look [2J', 'HookwrightNotice']]);
});

it("keeps two sessions' context and stop counts apart", async () => {
  const { engine } = await converse(project(hooksOn('SessionStart', command('echo "id $CLAUDE_CODE_SESSION_ID"'))));
  const [a, b] = ['a', 'b'].map((id) => engine.session({ id }));
  for (const session of [a, b])
    session.on('Stop', ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'more' }));
  const prompts = await Promise.all([a.submitPrompt('go'), b.submitPrompt('go')]);
  expect(prompts.map(({ context }) => context.match(/id \w/g))).toEqual([['id a'], ['id b']]);
  const stops = [await a.finishTurn(), await b.finishTurn(), await a.finishTurn()];
  expect(stops.map(({ proceed }) => proceed)).toEqual([true, true, false]);
});

it('ends the turn as aborted once the session is closed, wherever the loop stands', async () => {
  const { session, run } = await converse();
  const earlier = await run();
  await session.end();
  const answers = [await session.finishBatch([earlier]), await session.finishTurn(), await session.submitPrompt('hi')];
  expect(answers.map(({ ended }) => ended)).toEqual(['aborted', 'aborted', 'aborted']);
  expect((await run()).status).toBe('aborted');
});

it.each([
  [{ tools: { sh: 'Bash' } }, 'The mapping of sh has no "name"'],
  [{ tools: { sh: { fields: { cmd: 'command' } } } }, 'The mapping of sh has no "name"'],
  [{ tools: { sh: { name: 'Bash', fields: { command: 'cmd' } } } }, 'backwards. Write { cmd: "command" }'],
  [{ transcript: 'today.jsonl' }, 'await openTranscript'],
])('refuses a session with %j', async (options, message) => {
  const { engine } = await converse();
  expect(() => engine.session(options)).toThrow(message);
});

it('refuses a hook in code whose matcher or onFailure would do nothing', async () => {
  const { session } = await converse();
  expect(() => session.addHook('PreToolUse', command('exit 2', { matcher: 'Write' }))).toThrow('{ matcher }');
  expect(() => session.on('PreToolUse', { onFailure: 'deny' }, () => {})).toThrow('"onFailure" must be');
});
