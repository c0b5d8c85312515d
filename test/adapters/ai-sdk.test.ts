import { generateText, stepCountIs, streamText, tool } from 'ai';
import { expect, it, vi } from 'vitest';
import { generateWithHooks, streamWithHooks } from '../../src/adapters/ai-sdk.js';
import { own } from '../support/sandbox.js';
import { aiModel, openSession, schema, writes } from './hosts.js';

const writeFile = (more = {}) => ({ write_file: tool({ inputSchema: schema, execute: () => 'ok', ...more }) });
const blocksOnce = ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'more' });

async function collect(stream) {
  const values = [];
  for await (const value of stream) values.push(value);
  return values;
}

it("counts the whole turn's steps for stopWhen and prepareStep, and says when that overrules a hook", async () => {
  const { session, reported } = await openSession();
  session.on('Stop', () => ({ decision: 'block', reason: 'more' }));
  const seen = [];
  const turn = await generateWithHooks(
    session,
    generateText,
  )({
    model: aiModel(['one', writes('a'), 'three', 'four']),
    tools: writeFile(),
    prompt: 'go',
    stopWhen: stepCountIs(3),
    prepareStep: ({ stepNumber, steps }) => void seen.push([stepNumber, steps.length]),
  });
  expect(turn).toMatchObject({ ended: 'limit', text: 'three', rounds: { length: 2 } });
  expect(seen).toEqual([0, 1, 2].map((step) => [step, step]));
  expect(reported()).toEqual(['stop-overruled']);
});

it.each([
  ['JSON', {}, '{"bytes":1}\n\n<hook'],
  ['its own text', { toModelOutput: () => ({ type: 'text', value: 'one byte' }) }, 'one byte\n\n<hook'],
  ['its own parts', { toModelOutput: () => ({ type: 'content', value: [{ type: 'text', text: 'x' }] }) }, '<hook'],
])('adds context to an output that is sent as %s, and leaves the output itself alone', async (_, more, expected) => {
  const [{ session }, heard] = [await openSession(), []];
  session.on('PostToolUse', () => own('PostToolUse', { additionalContext: 'note' }));
  const generate = generateWithHooks(session, generateText);
  const tools = writeFile({ execute: () => ({ bytes: 1 }), ...more });
  const { rounds } = await generate({ model: aiModel([writes('a'), 'done'], heard), tools, prompt: 'go' });
  expect(rounds[0].steps[0].toolResults[0].output).toEqual({ bytes: 1 });
  expect(heard[1][1].at(-1).text ?? heard[1][1]).toContain(expected);
});

it('takes the last value of a tool that streams', async () => {
  const { session, events } = await openSession();
  const tools = writeFile({
    async *execute() {
      yield* ['half', 'all'];
    },
  });
  await generateWithHooks(session, generateText)({ model: aiModel([writes('a'), 'done']), tools, prompt: 'go' });
  expect(events[3]).toMatchObject({ hook_event_name: 'PostToolUse', tool_response: 'all' });
});

it('pauses at a tool without execute, and says that hooks do not see it', async () => {
  const { session, reported, fired } = await openSession();
  const generate = generateWithHooks(session, generateText);
  const turn = await generate({
    model: aiModel([writes('a')]),
    tools: writeFile({ execute: undefined }),
    prompt: 'go',
  });
  expect(turn.ended).toBe('paused');
  expect(reported()).toEqual(['tool-not-hooked']);
  expect(fired()).not.toContain('Stop');
});

it("guards a call that resumes after the SDK's own approval", async () => {
  const [{ session, fired }, execute, heard] = [await openSession(), vi.fn(), []];
  session.on('PreToolUse', () => ({ decision: 'block', reason: 'protected' }));
  const generate = generateWithHooks(session, generateText);
  const options = { model: aiModel([writes('a'), 'done'], heard), tools: writeFile({ execute, needsApproval: true }) };
  const paused = await generate({ ...options, prompt: 'go' });
  const { approvalId } = paused.rounds[0].content.find(({ type }) => type === 'tool-approval-request');
  const approval = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] };
  const resumed = await generate({ ...options, messages: [...paused.messages, approval] });
  expect([paused.ended, resumed.ended]).toEqual(['paused', 'done']);
  expect(execute).not.toHaveBeenCalled();
  expect(heard[1]).toEqual(['go', 'protected']);
  expect(fired().slice(2)).toEqual(['PreToolUse', 'PostToolBatch', 'Stop']);
});

it('shows hooks all that the user said since the last reply', async () => {
  const { session, events } = await openSession();
  const messages = [
    { role: 'user', content: 'one' },
    { role: 'user', content: [{ type: 'text', text: 'two' }] },
  ];
  await generateWithHooks(session, generateText)({ model: aiModel(['done']), messages });
  expect(events[1].prompt).toBe('one\n\ntwo');
  expect(messages).toHaveLength(2);
});

it('streams every round of a turn, to readers that come early or late', async () => {
  const { session } = await openSession();
  session.on('Stop', blocksOnce);
  const turn = streamWithHooks(session, streamText)({ model: aiModel(['one', 'two']), prompt: 'go' });
  expect(await collect(turn.textStream)).toEqual(['one', 'two']);
  expect(await turn.done).toMatchObject({ ended: 'done', text: 'two' });
  expect((await collect(turn.fullStream)).filter(({ type }) => type === 'finish')).toHaveLength(2);
  expect(await collect(turn.rounds)).toHaveLength(2);
});

it('streams nothing for a refused prompt', async () => {
  const { session } = await openSession();
  session.on('UserPromptSubmit', () => ({ decision: 'block', reason: 'no' }));
  const turn = streamWithHooks(session, streamText)({ model: aiModel([]), prompt: 'go' });
  expect(await collect(turn.fullStream)).toEqual([]);
  expect(await turn.done).toEqual({ ended: 'blocked', text: '', messages: [], rounds: [] });
});

it("throws the model's error from the stream", async () => {
  const { session } = await openSession();
  const turn = streamWithHooks(
    session,
    streamText,
  )({ model: aiModel([new Error('down')]), prompt: 'go', onError() {} });
  await expect(collect(turn.textStream)).rejects.toThrow('down');
});

it('keeps concurrent conversations apart, though they share tools and call ids', async () => {
  const { engine } = await openSession();
  const tools = writeFile();
  const converse = async (id) => {
    const [session, heard] = [engine.session({ id, onNotice() {} }), []];
    session.on('PostToolUse', () => (id === 'a' ? { continue: false } : own('PostToolUse', { additionalContext: id })));
    const generate = generateWithHooks(session, generateText);
    const { ended } = await generate({ model: aiModel([writes('x'), 'done'], heard), tools, prompt: id });
    return [ended, heard.at(-1)];
  };
  expect(await Promise.all(['a', 'b'].map(converse))).toEqual([
    ['halted', ['a']],
    ['done', ['b', 'ok\n\n<hook event="PostToolUse">\nb\n</hook>']],
  ]);
});
