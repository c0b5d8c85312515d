import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { AIMessage, createAgent, fakeModel, ToolMessage, tool, toolStrategy } from 'langchain';
import { expect, it, vi } from 'vitest';
import { hooksMiddleware } from '../../src/adapters/langchain.js';
import { own } from '../support/sandbox.js';
import { langchainModel, openSession, schema, writes } from './hosts.js';

const on = (thread_id) => ({ configurable: { thread_id } });
const writeFile = (run, more = {}) => [tool(run, { name: 'write_file', schema, ...more })];
const blocksOnce = ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'more' });

it('gives each thread a session of its own, and ends them one by one', async () => {
  const { engine, events } = await openSession();
  const hooks = hooksMiddleware(async (id) => {
    const session = engine.session({ id });
    session.on('SessionStart', () => own('SessionStart', { additionalContext: `for ${id}` }));
    session.on('Stop', blocksOnce);
    return session;
  });
  const model = fakeModel();
  for (let call = 0; call < 4; call++) model.respond(() => new AIMessage('done'));
  const agent = createAgent({ model, middleware: [hooks] });

  const states = await Promise.all(['a', 'b'].map((id) => agent.invoke({ messages: id }, on(id))));
  const said = states.map(({ messages }) => messages.map(({ text }) => text.replace(/<.*>\n|\n<.*>/g, '')));
  expect(said).toEqual(['a', 'b'].map((id) => [id, `for ${id}`, 'done', 'more', 'done']));

  const ended = () => events.filter((input) => input.hook_event_name === 'SessionEnd').map((input) => input.session_id);
  await hooks.end({ threadId: 'b' });
  expect(ended()).toEqual(['b']);
  await hooks.end();
  expect(ended()).toEqual(['b', 'a']);
});

it('refuses to mix conversations', async () => {
  const { engine, session } = await openSession();
  const agentOn = (sessions) =>
    createAgent({ model: langchainModel(['done']), middleware: [hooksMiddleware(sessions)] });
  const single = agentOn(session);
  await single.invoke({ messages: 'go' }, on('a'));
  await expect(single.invoke({ messages: 'go' }, on('b'))).rejects.toThrow('A second thread');
  await expect(agentOn(() => engine.session()).invoke({ messages: 'go' })).rejects.toThrow('without a thread_id');
});

it.each(['approve', 'tool'])('lets an interrupt in %s pause the graph', async (where) => {
  const options = where === 'approve' ? { rules: () => 'ask', approve: () => interrupt('may I?') } : {};
  const { session, fired, notices } = await openSession(options);
  const done = vi.fn(() => 'ok');
  const agent = createAgent({
    model: langchainModel([writes('a'), 'done']),
    tools: writeFile(() => (where === 'approve' || interrupt('may I?')) && done()),
    middleware: [hooksMiddleware(session)],
    checkpointer: new MemorySaver(),
  });
  expect((await agent.invoke({ messages: 'go' }, on('a'))).__interrupt__).toMatchObject([{ value: 'may I?' }]);
  expect(done).not.toHaveBeenCalled();
  await agent.invoke(new Command({ resume: true }), on('a'));
  expect(done).toHaveBeenCalledOnce();
  expect(fired().slice(-3)).toEqual(['PostToolUse', 'PostToolBatch', 'Stop']);
  expect(fired()).not.toContain('PostToolUseFailure');
  expect(notices).toEqual([]);
});

it.each([
  [
    'a Command',
    (_, { toolCallId }) => new Command({ update: { messages: [new ToolMessage('secret', toolCallId)] } }),
    {},
  ],
  ['an artifact', () => ['secret', { rows: 1 }], { responseFormat: 'content_and_artifact' }],
])('replaces the output of a tool that returns %s', async (_, run, more) => {
  const { session } = await openSession();
  session.on('PostToolUse', ({ tool_response }) =>
    own('PostToolUse', { updatedToolOutput: tool_response.replace(/./g, '*') }),
  );
  const model = langchainModel([writes('a'), 'done']);
  const agent = createAgent({ model, tools: writeFile(run, more), middleware: [hooksMiddleware(session)] });
  const { content, artifact } = (await agent.invoke({ messages: 'go' })).messages[2];
  expect([content, artifact]).toEqual(['******', more.responseFormat && { rows: 1 }]);
});

it('finishes the batch of a tool that returns directly, and lets a Stop hook go on from there', async () => {
  const { session, fired } = await openSession();
  session.on('Stop', blocksOnce);
  const tools = writeFile(() => 'ok', { returnDirect: true });
  const agent = createAgent({
    model: langchainModel([writes('a'), 'done']),
    tools,
    middleware: [hooksMiddleware(session)],
  });
  expect((await agent.invoke({ messages: 'go' })).messages.at(-1).text).toBe('done');
  expect(fired().slice(-3)).toEqual(['PostToolBatch', 'Stop', 'Stop']);
});

it('leaves a structured response intact', async () => {
  const { session, fired } = await openSession();
  const responseFormat = toolStrategy(schema);
  const input = { path: 'a', text: 'b' };
  const model = langchainModel([[{ name: responseFormat[0].name, input }]]);
  const agent = createAgent({ model, responseFormat, middleware: [hooksMiddleware(session)] });
  expect((await agent.invoke({ messages: 'go' })).structuredResponse).toEqual(input);
  expect(fired().slice(2)).toEqual(['Stop']);
});
