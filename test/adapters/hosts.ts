// Each framework with its own mock model, behind one interface, so that the same tests drive them all.
// A script is a list of replies: a string, a list of tool calls, or an error to throw.
import { MemorySaver } from '@langchain/langgraph';
import { generateText, simulateReadableStream, streamText, tool } from 'ai';
import * as mocks from 'ai/test';
import { AIMessage, createAgent, fakeModel, tool as langchainTool } from 'langchain';
import { z } from 'zod';
import { generateWithHooks, streamWithHooks } from '../../src/adapters/ai-sdk.js';
import { hooksMiddleware } from '../../src/adapters/langchain.js';
import { sandbox } from '../support/sandbox.js';

export const schema = z.object({ path: z.string(), text: z.string() });
export const writes = (...paths) => paths.map((path) => ({ name: 'write_file', input: { path, text: 'a' } }));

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
    fired: () => events.map((input) => input.hook_event_name),
    reported: () => notices.flatMap(({ diagnostic }) => diagnostic?.rule ?? []),
  };
}

/** `heard` gets, for each call of the model, the texts of all messages but its own. */
export function aiModel(script, heard = []) {
  const textOf = (part) => part.text ?? part.output?.value;
  const usage = { inputTokens: { total: 3 }, outputTokens: { total: 2 } };
  const answer = ({ prompt }) => {
    const turn = heard.push(prompt.flatMap(({ role, content }) => (role === 'assistant' ? [] : content.map(textOf))));
    const step = script[turn - 1];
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
  for (const [turn, step] of script.entries()) {
    model.respond((messages) => {
      heard.push(messages.filter(({ type }) => type !== 'ai').map(({ text }) => text));
      if (step instanceof Error) return step;
      if (typeof step === 'string') return new AIMessage(step);
      const tool_calls = step.map(({ name, input }, index) => ({ id: `t${turn + 1}-${index}`, name, args: input }));
      return new AIMessage({ content: '', tool_calls });
    });
  }
  return model;
}

const aiHost = (connect) => (session, script, execute) => {
  const [heard, run] = [[], connect(session)];
  const options = { model: aiModel(script, heard), tools: { write_file: tool({ inputSchema: schema, execute }) } };
  let messages = [];
  return {
    heard,
    async say(content, abortSignal) {
      ({ messages } = await run({ ...options, abortSignal, messages: [...messages, { role: 'user', content }] }));
    },
  };
};

export const HOSTS = {
  generateText: aiHost((session) => generateWithHooks(session, generateText)),
  streamText: aiHost((session) => {
    const stream = streamWithHooks(session, streamText);
    return (options) => stream({ ...options, onError() {} }).done;
  }),
  createAgent(session, script, execute) {
    const heard = [];
    const agent = createAgent({
      model: langchainModel(script, heard),
      tools: [langchainTool(execute, { name: 'write_file', schema })],
      middleware: [hooksMiddleware(session)],
      checkpointer: new MemorySaver(),
    });
    const say = (text, signal) => agent.invoke({ messages: text }, { signal, configurable: { thread_id: 'one' } });
    return { heard, say };
  },
};
