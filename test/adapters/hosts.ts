// Each framework with its own mock model, behind one interface, so that the same tests drive them all.
// A script is a list of replies: a string, a list of tool calls, an error to throw, or a function that gives one of them.
import { MemorySaver } from '@langchain/langgraph';
import { generateText, simulateReadableStream, streamText, ToolLoopAgent, tool } from 'ai';
import * as mocks from 'ai/test';
import { AIMessage, createAgent, fakeModel, tool as langchainTool } from 'langchain';
import { z } from 'zod';
import { agentWithHooks, generateWithHooks, streamWithHooks } from '../../src/adapters/ai-sdk.js';
import { hooksMiddleware } from '../../src/adapters/langchain.js';
import { sandbox } from '../support/sandbox.js';

export const schema = z.object({ path: z.string(), text: z.string() });
export const writes = (...paths) => paths.map((path) => ({ name: 'write_file', input: { path, text: 'a' } }));

const play = (line) => (typeof line === 'function' ? line() : line);

export async function openSession(options = {}, box = sandbox()) {
  const [notices, events] = [[], []];
  const engine = await box.engine({ includeHookEvents: true });
  engine.observe((input) => void events.push(input));
  const session = engine.session({
    tools: { write_file: { name: 'Write', fields: { path: 'file_path', text: 'content' } } },
    onNotice: (notice) => notices.push(notice),
    ...options,
  });
  return {
    engine,
    session,
    notices,
    events,
    prompts: () => events.flatMap((input) => input.prompt ?? []),
    fired: () => events.map((input) => input.hook_event_name),
    reported: () => notices.flatMap(({ diagnostic }) => diagnostic?.rule ?? []),
  };
}

/** `heard` gets, for each call of the model, the texts of all messages but its own. */
export function aiModel(script, heard = []) {
  const textOf = (part) => part.text ?? part.output?.value;
  const usage = { inputTokens: { total: 30, cacheRead: 20, cacheWrite: 7 }, outputTokens: { total: 2 } };
  const answer = ({ prompt }) => {
    const turn = heard.push(
      prompt.flatMap(({ role, content }) =>
        role === 'assistant' ? [] : role === 'system' ? content : content.map(textOf),
      ),
    );
    const step = play(script[turn - 1]);
    if (step instanceof Error) throw step;
    if (typeof step === 'string') return { content: [{ type: 'text', text: step }], finishReason: { unified: 'stop' } };
    const content = step.map(({ name, input }, index) => ({
      type: 'tool-call',
      toolCallId: `t${turn}-${index}`,
      toolName: name,
      input: JSON.stringify(input),
    }));
    return { content, finishReason: { unified: 'tool-calls' } };
  };
  const streamed = (part) =>
    part.type === 'text'
      ? ['text-start', 'text-delta', 'text-end'].map((type) => ({ type, id: 'x', delta: part.text }))
      : [part];
  return new (mocks.MockLanguageModelV4 ?? mocks.MockLanguageModelV3)({
    doGenerate: async (call) => ({ ...answer(call), usage, warnings: [] }),
    async doStream(call) {
      const { content, finishReason } = answer(call);
      const chunks = [...content.flatMap(streamed), { type: 'finish', finishReason, usage }];
      return { stream: simulateReadableStream({ chunks }) };
    },
  });
}

export function langchainModel(script, heard = []) {
  const model = fakeModel();
  const about = {
    response_metadata: { model_provider: 'mock-provider' },
    usage_metadata: { input_tokens: 30, output_tokens: 2, input_token_details: { cache_read: 20, cache_creation: 7 } },
  };
  for (const [turn, line] of script.entries()) {
    model.respond((messages) => {
      heard.push(messages.filter(({ type }) => type !== 'ai').map(({ text }) => text));
      const step = play(line);
      if (step instanceof Error) return step;
      if (typeof step === 'string') return new AIMessage({ content: step, ...about });
      const tool_calls = step.map(({ name, input }, index) => ({ id: `t${turn + 1}-${index}`, name, args: input }));
      return new AIMessage({ content: '', tool_calls, ...about });
    });
  }
  return model;
}

// A host has `say`, for the next prompt of one conversation, and `send`, for a turn on a whole list of messages.
const aiHost =
  (connect) =>
  (session, script, execute, inputSchema = schema) => {
    const heard = [];
    const run = connect(session, {
      model: aiModel(script, heard),
      tools: { write_file: tool({ inputSchema, execute }) },
    });
    let messages = [];
    return {
      heard,
      send: (messages) => run({ messages, allowSystemInMessages: true }),
      async say(content, abortSignal) {
        const turn = await run({ abortSignal, messages: [...messages, { role: 'user', content }] });
        messages = turn.messages;
        return turn;
      },
    };
  };

export const HOSTS = {
  generateText: aiHost((session, settings) => {
    const generate = generateWithHooks(session, generateText);
    return (options) => generate({ ...settings, ...options });
  }),
  streamText: aiHost((session, settings) => {
    const stream = streamWithHooks(session, streamText);
    return (options) => stream({ ...settings, ...options, onError() {} }).done;
  }),
  ToolLoopAgent: aiHost((session, settings) => agentWithHooks(session, new ToolLoopAgent(settings)).generate),
  createAgent(session, script, execute, inputSchema = schema) {
    const heard = [];
    const settings = {
      model: langchainModel(script, heard),
      tools: [langchainTool(execute, { name: 'write_file', schema: inputSchema })],
      middleware: [hooksMiddleware(session)],
    };
    const [forgetful, agent] = [createAgent(settings), createAgent({ ...settings, checkpointer: new MemorySaver() })];
    return {
      heard,
      send: (messages) => forgetful.invoke({ messages }),
      say: (text, signal) => agent.invoke({ messages: text }, { signal, configurable: { thread_id: 'one' } }),
    };
  },
};

export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });
export const refusesSecrets = ({ prompt }) => (prompt.includes('secret') ? { decision: 'block', reason: 'no' } : {});
