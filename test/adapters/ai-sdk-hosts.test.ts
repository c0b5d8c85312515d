// What hosts do around the SDK: change steps, wrap its functions, serve a UI, and get options wrong.
import * as ai from 'ai';
import { generateText, Output, readUIMessageStream, streamText, ToolLoopAgent, tool } from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { agentWithHooks, generateWithHooks, streamWithHooks, summaryMessages } from '../../src/adapters/ai-sdk.js';
import { own } from '../support/sandbox.js';
import { aiModel, openSession, refusesSecrets, schema, user, writes } from './hosts.js';

const writeFile = (execute = () => 'ok') => ({ write_file: tool({ inputSchema: schema, execute }) });
const denies = () => ({ decision: 'block', reason: 'protected' });
const blocksOnce = ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'more' });

/** Each gives a function whose result is the turn, with the messages so far on it. */
const WAYS = {
  generateText: (session, change = (options) => options) =>
    generateWithHooks(session, (options) => generateText(change(options))),
  streamText(session, change = (options) => options) {
    const stream = streamWithHooks(session, (options) => streamText({ ...change(options), onError() {} }));
    return (options) => stream(options).done;
  },
};

describe.each(Object.entries(WAYS))('%s', (_, connect) => {
  it('guards a tool that the wrapped function adds', async () => {
    const [{ session, reported }, execute, heard] = [await openSession(), vi.fn(), []];
    session.on('PreToolUse', denies);
    const run = connect(session, (options) => ({ ...options, tools: { ...options.tools, ...writeFile(execute) } }));
    await run({ model: aiModel([writes('a'), 'done'], heard), tools: { other: writeFile().write_file }, prompt: 'go' });
    expect(execute).not.toHaveBeenCalled();
    expect([heard[1], reported()]).toEqual([['go', 'protected'], []]);
  });

  it.each([
    ['a set of its own', undefined],
    ['another tool under a known name', writeFile()],
  ])('leaves %s alone, and says once that hooks do not see it', async (_, given) => {
    const [{ session, reported }, tools] = [await openSession(), writeFile()];
    const before = { ...tools };
    const run = connect(session, (options) => ({ ...options, tools }));
    await run({ model: aiModel([writes('a'), writes('b'), 'done']), tools: given, prompt: 'go' });
    expect([reported(), tools]).toEqual([['tool-not-hooked'], before]);
  });

  it('says when the wrapped function drops prepareStep', async () => {
    const { session, reported } = await openSession();
    await connect(session, (options) => ({ ...options, prepareStep() {} }))({ model: aiModel(['done']), prompt: 'go' });
    expect(reported()).toEqual(['prompt-unseen']);
  });

  it('guards user text that prepareStep adds, once', async () => {
    const [{ session, prompts }, heard] = [await openSession(), []];
    session.on('UserPromptSubmit', refusesSecrets);
    const added = [[], ['also this'], ['secret'], ['secret']];
    const turn = await connect(session)({
      model: aiModel([writes('a'), writes('b'), writes('c'), 'done'], heard),
      tools: writeFile(),
      prompt: 'go',
      prepareStep: ({ stepNumber, messages }) => ({ messages: [...messages, ...added[stepNumber].map(user)] }),
    });
    expect([turn.ended, prompts()]).toEqual(['done', ['go', 'also this', 'secret']]);
    expect(heard[1]).toContain('also this');
    expect(heard.flat()).not.toContain('secret');
  });

  it('ends the turn when a hook halts on such text', async () => {
    const [{ session }, heard] = [await openSession(), []];
    session.on('UserPromptSubmit', ({ prompt }) => ({ continue: prompt === 'go' }));
    const turn = await connect(session)({
      model: aiModel([writes('a'), 'done'], heard),
      tools: writeFile(),
      prompt: 'go',
      prepareStep: ({ stepNumber, messages }) => ({ messages: stepNumber ? [...messages, user('more')] : messages }),
    });
    expect([turn.ended, heard.length, turn.messages.length]).toEqual(['halted', 1, 3]);
  });

  it('keeps a compaction from prepareStep for later steps, rounds and turns', async () => {
    const [{ session, fired, prompts }, heard] = [await openSession(), []];
    session.on('SessionStart', { matcher: 'compact' }, () => own('SessionStart', { additionalContext: 'rules' }));
    session.on('Stop', blocksOnce);
    const run = connect(session);
    const summarise = async () => (await run({ model: aiModel(['Wrote a.']), prompt: 'Summarise.' })).text;
    const turn = await run({
      model: aiModel([writes('a'), writes('b'), 'done', 'really'], heard),
      tools: writeFile(),
      prompt: 'go',
      prepareStep: async ({ stepNumber }) =>
        stepNumber === 1 ? { messages: summaryMessages(await session.compact({ summarise })) } : undefined,
    });
    const kept = ['Wrote a.', expect.stringContaining('rules')];
    expect(heard.slice(1)).toEqual([kept, [...kept, 'ok'], [...kept, 'ok', expect.stringContaining('more')]]);
    expect([turn.messages[0].content, turn.messages.length, prompts()]).toEqual(['Wrote a.', 7, ['go']]);
    expect(fired().slice(5, 10)).toEqual([
      'PreCompact',
      'SubagentStart',
      'SubagentStop',
      'SessionStart',
      'PostCompact',
    ]);
  });

  it('leaves the messages so far after an error, and they can be sent again', async () => {
    const [{ session, prompts }, heard] = [await openSession(), []];
    const options = { model: aiModel([writes('a'), new Error('down'), 'done'], heard), tools: writeFile() };
    const failed = connect(session)({ ...options, prompt: 'go' });
    await expect(failed).rejects.toThrow('down');
    await connect(session)({ ...options, messages: failed.messages });
    expect([heard[2], prompts()]).toEqual([['go', 'ok'], ['go']]);
  });

  it('leaves the call that was running at an abort', async () => {
    const [{ session }, controller] = [await openSession(), new AbortController()];
    const tools = writeFile(() => controller.abort() ?? 'written');
    const aborted = connect(session)({
      model: aiModel([writes('a')]),
      tools,
      prompt: 'go',
      abortSignal: controller.signal,
    });
    await expect(aborted).rejects.toThrow();
    expect(aborted.messages).toMatchObject([
      user('go'),
      { content: [{ type: 'tool-call', toolCallId: 't1-0' }] },
      { content: [{ type: 'tool-result', toolCallId: 't1-0' }] },
    ]);
  });

  it('fires SubagentStop for a subagent that stopWhen ends', async () => {
    const { session, fired } = await openSession();
    const options = { model: aiModel([writes('a')]), tools: writeFile(), prompt: 'go', stopWhen: () => true };
    const turn = await connect(await session.subagent())(options);
    expect([turn.ended, fired().at(-1)]).toEqual(['limit', 'SubagentStop']);
  });

  it('gives the output of the last round', async () => {
    const { session } = await openSession();
    session.on('Stop', blocksOnce);
    const output = Output.object({ schema: z.object({ total: z.number() }) });
    const turn = await connect(session)({ model: aiModel(['{"total":1}', '{"total":2}']), output, prompt: 'go' });
    expect(turn.output).toEqual({ total: 2 });
  });

  it('ends a turn that was halted before its session was saved', async () => {
    const [{ engine, session }, heard] = [await openSession(), []];
    session.on('PostToolUse', () => ({ continue: false }));
    await session.runTool({ name: 'other', input: {}, execute: () => 'ok' });
    const result = { type: 'tool-result', toolCallId: 'a', toolName: 'other', output: { type: 'text', value: 'ok' } };
    const messages = [
      user('go'),
      { role: 'assistant', content: [{ type: 'tool-call', toolCallId: 'a', toolName: 'other', input: {} }] },
      { role: 'tool', content: [result] },
    ];
    const turn = await connect(engine.session({ restore: session.save() }))({
      model: aiModel(['done'], heard),
      messages,
    });
    expect([turn.ended, heard]).toEqual(['halted', []]);
  });
});

it.runIf(ai.experimental_createSteering)('guards a message that steers a turn', async () => {
  const [{ session, prompts }, heard, steering] = [await openSession(), [], ai.experimental_createSteering()];
  session.on('UserPromptSubmit', refusesSecrets);
  const tools = writeFile(({ path }) => (steering.steer(path) ? 'ok' : 'unsent'));
  const model = aiModel([writes('secret'), writes('go'), 'done'], heard);
  const turn = await WAYS.generateText(session)({ model, tools, prompt: 'go', experimental_steering: steering });
  expect([prompts(), heard[2]]).toEqual([
    ['go', 'secret', 'go'],
    ['go', 'ok', 'ok', 'go'],
  ]);
  expect(turn.messages.filter(({ role }) => role === 'user')).toEqual([user('go'), user('go')]);
});

it("keeps a ToolLoopAgent's settings, and guards what its prepareCall makes", async () => {
  const [{ session, prompts }, execute, onStepFinish] = [await openSession(), vi.fn(), vi.fn()];
  session.on('PreToolUse', denies);
  session.on('Stop', blocksOnce);
  const heard = [];
  const agent = new ToolLoopAgent({
    model: aiModel([writes('a'), 'one', 'two'], heard),
    instructions: 'Be brief.',
    onStepFinish,
    callOptionsSchema: z.object({ who: z.string().default('Ann') }),
    prepareCall: (call) => ({ ...call, prompt: `${call.options.who}: ${call.prompt}`, tools: writeFile(execute) }),
  });
  const turn = await agentWithHooks(session, agent).stream({ prompt: 'go', options: {} }).done;
  expect([turn.text, prompts(), heard[1]]).toEqual(['two', ['Ann: go'], ['Be brief.', 'Ann: go', 'protected']]);
  expect(execute).not.toHaveBeenCalled();
  expect(onStepFinish).toHaveBeenCalledTimes(3);
});

describe('a UI message stream', () => {
  async function open(script, prompt = 'go') {
    const { session } = await openSession();
    session.on('Stop', blocksOnce);
    session.on('UserPromptSubmit', refusesSecrets);
    return streamWithHooks(session, streamText)({ model: aiModel(script), prompt, onError() {} });
  }
  async function chunksOf(response) {
    return [...(await response.text()).matchAll(/^data: (\{.*)$/gm)].map(([, json]) => JSON.parse(json));
  }

  it('has all rounds in one message', async () => {
    const [turn, onFinish] = [await open(['one', 'two']), vi.fn()];
    const response = turn.toUIMessageStreamResponse({
      headers: { 'x-own': '1' },
      generateMessageId: () => 'm1',
      onFinish,
    });
    const ends = (await chunksOf(response)).filter(({ type }) => type === 'start' || type === 'finish');
    expect([response.headers.get('x-own'), ends]).toMatchObject(['1', [{ messageId: 'm1' }, { type: 'finish' }]]);
    expect(onFinish).toHaveBeenCalledOnce();
    let last = {};
    for await (last of readUIMessageStream({ stream: turn.toUIMessageStream() }));
    expect(last.parts.flatMap(({ text }) => text ?? [])).toEqual(['one', 'two']);
  });

  it('tells the client that the prompt was refused', async () => {
    expect(await chunksOf((await open([], 'secret')).toUIMessageStreamResponse())).toMatchObject([
      { type: 'start' },
      { type: 'data-hookwright', data: { ended: 'blocked' } },
      { type: 'finish' },
    ]);
  });

  it('tells of an error once', async () => {
    const turn = await open(['one', new Error('down')]);
    const chunks = await chunksOf(turn.toUIMessageStreamResponse({ onError: ({ message }) => message }));
    expect(chunks.filter(({ type }) => type === 'error')).toEqual([{ type: 'error', errorText: 'down' }]);
    expect(turn.messages).toHaveLength(3);
  });
});

it.each([
  ['tool', writeFile()],
  ['tools', []],
  ['approve', () => true],
  ['signal', new AbortController().signal],
  ['messages', [user('lost')]],
])('says once that it cannot use the option %s', async (option, value) => {
  const { session, notices } = await openSession();
  const generate = generateWithHooks(session, generateText);
  const options = { model: aiModel(['one', 'two']), prompt: 'go', toolChoice: 'auto', topP: 1, [option]: value };
  expect([(await generate(options)).text, (await generate(options)).text]).toEqual(['one', 'two']);
  expect(notices).toMatchObject([{ text: expect.stringContaining(`"${option}"`) }]);
});

it('says what is wrong with its own arguments', async () => {
  const { session, reported } = await openSession();
  expect(() => generateWithHooks(session.subagent(), generateText)).toThrow('await it');
  generateWithHooks(session, generateText, { approve: () => true });
  expect(reported()).toContain('option-ignored');
});
