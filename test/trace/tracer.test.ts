import { expect, test } from 'vitest';
import { openTranscript } from '../../src/index.js';
import { attachTracer, listConversations, readTrace } from '../../src/trace/index.js';
import { command, hooksOn, project } from '../support/sandbox.js';
import { outline } from './support.js';

async function traced(settings = {}) {
  const box = project(settings);
  const [engine, dir] = [await box.engine(), box.path('traces')];
  const tracer = attachTracer(engine, { dir });
  return { tracer, dir, session: engine.session({ id: 'one' }), read: () => readTrace('one', { dir }) };
}

const run = (text) => ({ tool_name: 'Bash', tool_input: { command: text } });

test('gives a span to each hook that runs, with its decision, though no event has an id', async () => {
  const { session, read } = await traced(hooksOn('PreToolUse', command('echo no >&2; exit 2', { if: 'Bash(rm *)' })));
  session.on('SessionStart', () => ({}));
  session.on('PostToolUse', () => {
    throw new Error('broken');
  });
  session.on('Stop', ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'More.' }));

  await session.fire('SessionStart', { source: 'startup' });
  await session.fire('UserPromptSubmit', { prompt: 'Clean up' });
  await session.fire('PreToolUse', run('rm -r x'));
  await session.fire('PreToolUse', run('ls'));
  await session.fire('PostToolUse', { ...run('ls'), tool_response: 'x' });
  await session.fire('Stop', {});
  expect((await read()).state).toBe('working');
  await session.fire('Stop', {});

  const trace = await read();
  expect(outline(trace)).toEqual([
    'SessionStart hook',
    'Turn 1',
    '  Bash [blocked]',
    '    PreToolUse hook [blocked]',
    '  Bash',
    '    PostToolUse hook [error]',
    '  Stop hook [blocked]',
    '  Stop hook',
  ]);
  expect(trace.spans[4]).toMatchObject({
    approximate: false,
    output: { stderr: 'no\n' },
    details: { decision: 'deny', exitCode: 2, source: expect.stringMatching(/settings\.json:\d+$/) },
  });
  expect(trace.state).toBe('waiting');
});

test('keeps quick turns apart, takes model calls from the host, and stops when detached', async () => {
  const { tracer, session, dir } = await traced();
  for (let turn = 0; turn < 20; turn++) {
    await session.fire('UserPromptSubmit', { prompt: 'Again' });
    const now = Date.now();
    tracer.recordModelCall('one', { id: `m${turn}`, model: 'small', start: now, end: now, tokens: { output: 2 } });
    await session.fire('Stop', {});
  }
  tracer.detach();
  await session.fire('UserPromptSubmit', { prompt: 'Unseen' });
  expect(await listConversations({ dir })).toMatchObject([
    { id: 'one', state: 'waiting', totals: { turns: 20, modelCalls: 20, outputTokens: 40 } },
  ]);
});

test('redacts what a hook prints', async () => {
  const { session, read } = await traced(hooksOn('UserPromptSubmit', command('echo password=hunter2 >&2; exit 2')));
  await session.fire('UserPromptSubmit', { prompt: 'Go' });
  const trace = await read();
  expect(outline(trace)).toEqual(['Turn 1 [blocked]', '  UserPromptSubmit hook [blocked]']);
  expect(JSON.stringify(trace)).not.toContain('hunter2');
});

test('takes model calls from the transcript that the host writes', async () => {
  const box = project({});
  const [engine, dir] = [await box.engine(), box.path('traces')];
  attachTracer(engine, { dir });
  const session = engine.session({ transcript: await openTranscript(box.path('talk.jsonl')) });
  for (const id of ['a', 'b', 'c']) {
    const use = { id, name: 'Bash', input: { command: 'ls' } };
    await session.submitPrompt('Again');
    session.recordReply({ id, model: 'm', content: [{ type: 'tool_use', ...use }], usage: { output_tokens: 2 } });
    await session.finishBatch([await session.runTool({ ...use, execute: () => 'x' })]);
    await session.finishTurn('Done');
  }
  const { totals, spans } = await readTrace(session.id, { dir });
  expect(totals).toMatchObject({ turns: 3, modelCalls: 3, toolCalls: 3 });
  expect(spans.filter(({ kind }) => kind === 'turn').map(({ status, tokens }) => [status, tokens.output])).toEqual(
    Array(3).fill(['ok', 2]),
  );
});

test('tells refused calls from failed ones in the transcript that a session writes', async () => {
  const box = project(hooksOn('PreToolUse', command('exit 2', { if: 'Bash(rm *)' })));
  const transcript = await openTranscript(box.path('one.jsonl'));
  const session = await box.session({}, { transcript, rules: () => 'ask', approve: () => false, onNotice() {} });
  const calls = ['rm x', 'ls'].map((text, index) => ({ id: `t${index}`, name: 'Bash', input: { command: text } }));

  await session.submitPrompt('Go');
  session.recordReply({ content: calls.map((call) => ({ type: 'tool_use', ...call })) });
  await session.finishBatch(await Promise.all(calls.map((call) => session.runTool({ ...call, execute() {} }))));
  session.recordReply({ content: 'A reply may be plain text.' });

  const { spans } = await readTrace({ transcript: transcript.path });
  expect(spans.filter(({ kind }) => kind === 'tool').map(({ status }) => status)).toEqual(['blocked', 'denied']);
  expect(spans.at(-1).output).toBe('A reply may be plain text.');
});
