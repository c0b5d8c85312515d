// Compiled, never run: what a builder writes must keep the types of the framework that is installed.
import {
  generateText,
  type LanguageModel,
  type ModelMessage,
  Output,
  stepCountIs,
  streamText,
  ToolLoopAgent,
  tool,
} from 'ai';
import type { Engine, Session, TurnEnd } from 'hookwright';
import { agentWithHooks, generateWithHooks, streamWithHooks } from 'hookwright/ai-sdk';
import { hooksMiddleware } from 'hookwright/langchain';
import { createAgent, summarizationMiddleware } from 'langchain';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

declare const engine: Engine;
declare const session: Session;
declare const model: LanguageModel;

interface Args {
  path: string;
}
const args: Args = { path: 'a' };
const result = await session.runTool({ name: 'size', input: args, execute: ({ path }) => path.length });
expectTypeOf(result.input).toEqualTypeOf<Args>();
await session.finishBatch([result]);

const tools = { size: tool({ inputSchema: z.object({ path: z.string() }), execute: ({ path }) => path.length }) };
const generate = generateWithHooks(session, generateText);
const output = Output.object({ schema: z.object({ total: z.number() }) });
const turn = await generate({ model, tools, output, prompt: 'go', stopWhen: stepCountIs(3) });
expectTypeOf(turn.messages).toEqualTypeOf<ModelMessage[]>();
expectTypeOf(turn.rounds[0]?.output).toEqualTypeOf<{ total: number } | undefined>();
expectTypeOf(turn.rounds[0]?.staticToolResults[0]?.output).toEqualTypeOf<number | undefined>();
expectTypeOf(turn.output).toEqualTypeOf<{ total: number } | undefined>();
// @ts-expect-error: there is no such tool
await generate({ model, tools, prompt: 'go', activeTools: ['other'] });

const streamed = streamWithHooks(session, streamText)({ model, tools, messages: turn.messages });
for await (const part of streamed.fullStream) {
  if (part.type === 'tool-result' && !part.dynamic) expectTypeOf(part.output).toEqualTypeOf<number>();
}

expectTypeOf(streamed.toUIMessageStreamResponse({ status: 200, sendReasoning: false })).toEqualTypeOf<Response>();

const agent = agentWithHooks(session, new ToolLoopAgent({ model, tools, output }));
expectTypeOf((await agent.generate({ prompt: 'go' })).output).toEqualTypeOf<{ total: number } | undefined>();
expectTypeOf((await agent.stream({ prompt: 'go' }).done).output).toEqualTypeOf<{ total: number } | undefined>();

const hooks = hooksMiddleware((id) => engine.session({ id }));
const state = await createAgent({ model: 'anthropic:a-model', middleware: [hooks] }).invoke({ messages: 'go' });
expectTypeOf(state.messages[0]?.text).toEqualTypeOf<string | undefined>();
expectTypeOf(state.ended).toEqualTypeOf<TurnEnd | undefined>();
const summarization = hooks.summarization(summarizationMiddleware, { model: 'a-model', trigger: { messages: 9 } });
await createAgent({ model: 'a-model', middleware: [hooks, summarization] }).invoke({ messages: 'go' });
await hooks.end({ threadId: 'a' });
