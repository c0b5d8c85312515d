// The middleware beside others, and across processes.
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { createAgent, createMiddleware, HumanMessage, summarizationMiddleware, tool } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { hooksMiddleware } from '../../src/adapters/langchain.js';
import { command, own, project } from '../support/sandbox.js';
import { langchainModel, openSession, refusesSecrets, schema, writes } from './hosts.js';

const THREAD = { configurable: { thread_id: 'a' } };
const writeFile = (run = () => 'ok') => tool(run, { name: 'write_file', schema });

describe('a middleware that is built anew, on an engine of its own', () => {
  /** Each call of the result stands for a new process. Only the checkpoints and the model outlast it. */
  function processes(script, prepare, box) {
    const [checkpointer, heard] = [new MemorySaver(), []];
    const model = langchainModel(script, heard);
    return async () => {
      const opened = await openSession({}, box);
      const hooks = hooksMiddleware((id) => {
        const session = opened.engine.session({ id, onNotice() {} });
        prepare(session);
        return session;
      });
      const tools = [writeFile(({ path }) => (path === 'asks' ? interrupt('May I?') : 'ok'))];
      return { ...opened, heard, hooks, agent: createAgent({ model, tools, checkpointer, middleware: [hooks] }) };
    };
  }

  it('keeps a halt across a resume', async () => {
    const next = processes([writes('halts', 'asks'), 'unused'], (session) =>
      session.on('PostToolUse', ({ tool_input }) => ({ continue: tool_input.path !== 'halts' })),
    );
    expect((await (await next()).agent.invoke({ messages: 'go' }, THREAD)).ended).toBeUndefined();
    const { agent, heard, fired } = await next();
    expect((await agent.invoke(new Command({ resume: 'yes' }), THREAD)).ended).toBe('halted');
    expect([heard.length, fired()]).toEqual([1, ['PreToolUse', 'PostToolUse']]);
  });

  it('keeps the whole batch, the prompt id and the count of blocked stops', async () => {
    const next = processes(['done', writes('a', 'asks'), 'really'], (session) =>
      session.on('Stop', ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'more' })),
    );
    const first = await next();
    await first.agent.invoke({ messages: 'go' }, THREAD);
    const { agent, events } = await next();
    await agent.invoke(new Command({ resume: 'yes' }), THREAD);
    expect(events.slice(2)).toMatchObject([
      { tool_calls: [{ tool_response: 'ok' }, { tool_response: 'yes' }] },
      { hook_event_name: 'Stop', stop_hook_active: true, prompt_id: first.events[1].prompt_id },
    ]);
  });

  it('keeps env files and spent hooks, in a state that does not grow and is not returned', async () => {
    const once = vi.fn();
    const box = project({
      hooks: { SessionStart: [{ matcher: 'startup', hooks: [command('echo "export A=1" >> "$CLAUDE_ENV_FILE"')] }] },
    });
    const next = processes(['a', 'b', 'c'], (session) => session.on('Stop', { once: true }, () => void once()), box);
    const seen = [];
    for (const text of ['one', 'two'.repeat(5000), 'three']) {
      const { agent, hooks, events, prompts } = await next();
      expect(await agent.invoke({ messages: text }, THREAD)).not.toHaveProperty('_hookwright');
      expect([prompts(), (await hooks.sessionOf(THREAD)).envPrelude()]).toEqual([[text], 'export A=1\n']);
      seen.push([events[0].source, JSON.stringify((await agent.getState(THREAD)).values._hookwright).length]);
    }
    const size = seen[0][1];
    expect(seen).toEqual(['startup', 'resume', 'resume'].map((source) => [source, size]));
    expect(size).toBeLessThan(1000);
    expect(once).toHaveBeenCalledOnce();
  });

  it('follows two processes that take turns', async () => {
    const next = processes(['a', 'b', 'c'], () => {});
    const [first, second] = [await next(), await next()];
    for (const [{ agent }, messages] of [
      [first, 'one'],
      [second, 'two'],
      [first, 'three'],
    ])
      await agent.invoke({ messages }, THREAD);
    expect([first.prompts(), second.prompts()]).toEqual([['one', 'three'], ['two']]);
  });

  it('guards user text that comes with a resume', async () => {
    const next = processes(['hello', writes('asks'), 'done'], (session) =>
      session.on('UserPromptSubmit', refusesSecrets),
    );
    const first = await next();
    await first.agent.invoke({ messages: 'hi' }, THREAD);
    expect((await first.agent.invoke({ messages: 'go' }, THREAD)).ended).toBeUndefined();
    const { agent, heard, prompts } = await next();
    await agent.invoke(new Command({ resume: 'yes', update: { messages: [new HumanMessage('secret')] } }), THREAD);
    expect([prompts(), heard[2]]).toEqual([['secret'], ['hi', 'go', 'yes']]);
  });
});

describe('summarization', () => {
  async function run(hasHooksAsked, onPreCompact) {
    const [opened, heard, summarised] = [await openSession(), [], []];
    opened.session.on('PreCompact', () => onPreCompact);
    opened.session.on('SessionStart', { matcher: 'compact' }, () =>
      own('SessionStart', { additionalContext: 'rules' }),
    );
    const hooks = hooksMiddleware(opened.session);
    const options = {
      model: langchainModel(['Greeted.'], summarised),
      trigger: { messages: 5 },
      keep: { messages: 1 },
    };
    const summarization = hasHooksAsked
      ? hooks.summarization(summarizationMiddleware, options)
      : summarizationMiddleware(options);
    const model = langchainModel(['a', 'b', 'c'], heard);
    const agent = createAgent({ model, middleware: [hooks, summarization], checkpointer: new MemorySaver() });
    for (const messages of ['one', 'two']) await agent.invoke({ messages }, THREAD);
    return { ...opened, heard, summarised, state: await agent.invoke({ messages: 'three' }, THREAD) };
  }

  it.each([true, false])('fires the events of a compaction (hooks asked first: %s)', async (hasHooksAsked) => {
    const { heard, fired, prompts, notices, state } = await run(hasHooksAsked, {});
    expect(fired().slice(-4)).toEqual(['PreCompact', 'SessionStart', 'PostCompact', 'Stop']);
    expect(heard[2]).toEqual([expect.stringContaining('Greeted.'), 'three', expect.stringContaining('rules')]);
    expect([prompts(), notices, state.messages.at(-1).text]).toEqual([['one', 'two', 'three'], [], 'c']);
  });

  it('does not summarise when a hook refuses', async () => {
    const { heard, summarised } = await run(true, { decision: 'block', reason: 'Not now.' });
    expect([heard[2], summarised]).toEqual([['one', 'two', 'three'], []]);
  });

  it('says when a refusal came too late', async () => {
    expect((await run(false, { decision: 'block', reason: 'Not now.' })).reported()).toEqual(['compaction-unasked']);
  });
});

describe('beside other middleware', () => {
  const adding = (execute) => {
    const added = writeFile(execute);
    return createMiddleware({
      name: 'Adds',
      wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, added] }),
      wrapToolCall: (request) => added.invoke({ ...request.toolCall, type: 'tool_call' }),
    });
  };

  it.each([
    ['later', (hooks, other) => [hooks, other], 0, []],
    ['earlier', (hooks, other) => [other, hooks], 2, ['tool-not-hooked']],
  ])('guards a tool that %s middleware adds and runs, or says that it cannot', async (_, order, runs, rules) => {
    const [{ session, reported }, execute] = [await openSession(), vi.fn(() => 'ok')];
    session.on('PreToolUse', () => ({ decision: 'block', reason: 'protected' }));
    const model = langchainModel([writes('a'), writes('b'), 'done']);
    await createAgent({ model, middleware: order(hooksMiddleware(session), adding(execute)) }).invoke({
      messages: 'go',
    });
    expect([execute.mock.calls.length, reported()]).toEqual([runs, rules]);
  });

  it("says that hooks do not see a provider's tool", async () => {
    const { session, notices } = await openSession();
    const tools = [{ type: 'web_search_20250305', name: 'web_search' }];
    await createAgent({ model: langchainModel(['done']), tools, middleware: [hooksMiddleware(session)] }).invoke({
      messages: 'go',
    });
    expect(notices).toMatchObject([{ text: expect.stringContaining('web_search') }]);
  });

  it('ends the turn when a hook halts on what later middleware adds', async () => {
    const [{ session, fired }, heard] = [await openSession(), []];
    session.on('UserPromptSubmit', ({ prompt }) => ({ continue: prompt === 'go' }));
    const inbox = createMiddleware({ name: 'Inbox', beforeModel: () => ({ messages: [new HumanMessage('more')] }) });
    const agent = createAgent({
      model: langchainModel(['unused'], heard),
      middleware: [hooksMiddleware(session), inbox],
    });
    const { ended, messages } = await agent.invoke({ messages: 'go' });
    expect([ended, heard, messages.map(({ text }) => text)]).toEqual(['halted', [], ['go']]);
    expect(fired()).not.toContain('Stop');
  });

  it('guards user text that later middleware adds to the state', async () => {
    const [{ session, prompts }, heard] = [await openSession(), []];
    session.on('UserPromptSubmit', refusesSecrets);
    const queued = [new HumanMessage('secret')];
    const inbox = createMiddleware({ name: 'Inbox', beforeModel: () => ({ messages: queued.splice(0) }) });
    const model = langchainModel([writes('a'), 'done'], heard);
    const agent = createAgent({ model, tools: [writeFile()], middleware: [hooksMiddleware(session), inbox] });
    const { messages } = await agent.invoke({ messages: 'go' });
    expect([prompts(), heard]).toEqual([
      ['go', 'secret'],
      [['go'], ['go', 'ok']],
    ]);
    expect(messages.map(({ text }) => text)).not.toContain('secret');
  });
});

it('goes on with the same subagent after an interrupt inside it', async () => {
  const { engine, events } = await openSession();
  const hooks = hooksMiddleware((id) => engine.session({ id, onNotice() {} }));
  const inner = createAgent({
    model: langchainModel([writes('b'), 'found']),
    tools: [writeFile(() => interrupt('May I?'))],
    middleware: [hooks],
  });
  const delegate = writeFile(async () => (await inner.invoke({ messages: 'Look.' })).ended);
  const agent = createAgent({
    model: langchainModel([writes('a'), 'done']),
    tools: [delegate],
    middleware: [hooks],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: 'go' }, THREAD);
  await agent.invoke(new Command({ resume: 'yes' }), THREAD);
  const inside = events.filter(({ agent_id }) => agent_id);
  expect(inside.map((input) => input.hook_event_name).join(' ')).toBe(
    'SubagentStart PreToolUse PreToolUse PostToolUse PostToolBatch SubagentStop',
  );
  expect(new Set(inside.map(({ agent_id }) => agent_id)).size).toBe(1);
});

it('says what is wrong with its arguments', async () => {
  const { engine, session, notices } = await openSession();
  expect(() => hooksMiddleware(engine)).toThrow('no session');
  const hooks = hooksMiddleware(session, { approve: () => true });
  await createAgent({ model: langchainModel(['done']), middleware: [hooks] }).invoke({ messages: 'go' });
  await hooks.end({ thread_id: 'a' });
  expect(notices.map(({ text }) => text)).toEqual([
    expect.stringContaining('takes no options'),
    expect.stringContaining('"threadId"'),
  ]);
});
