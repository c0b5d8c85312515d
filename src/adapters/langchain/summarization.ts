import type { BaseMessage } from '@langchain/core/messages';
import type { AgentMiddleware } from 'langchain';
import type { Compaction } from '../../engine/turn/compact.js';
import { diagnose } from '../../protocol/diagnostic.js';
import { paragraphs } from '../../protocol/text.js';
import { contextMessages, isSummary } from './messages.js';
import type { Thread } from './thread.js';
import type { RunConfig, Threads } from './threads.js';

interface Summariser {
  invoke(prompt: string, config: unknown): Promise<Pick<BaseMessage, 'text'>>;
}

type Runtime = RunConfig & { signal?: AbortSignal };
type BeforeModel = (
  state: { messages: BaseMessage[] },
  runtime: Runtime,
) => Promise<{ messages: BaseMessage[] } | undefined>;

/** The middleware gives no sign before it summarises but the call of its model, so that is where hooks are asked. */
export function summarizationWithHooks<Options extends { model: unknown }, Middleware extends AgentMiddleware>(
  threads: Threads,
  create: (options: Options) => Middleware,
  options: Options,
): Middleware {
  const plain = create(options);
  // A model that is given by name is made inside the middleware. `announceSummary` tells hooks afterwards.
  if (!(options.model instanceof Object)) return plain;
  const model = options.model as Summariser;

  const beforeModel: BeforeModel = async (state, runtime) => {
    const thread = await threads.at(runtime);
    let compacting: Promise<Compaction> | undefined;
    const invoke = async (prompt: string, config: unknown): Promise<{ content: string }> => {
      compacting = thread.session.compact({
        signal: runtime.signal,
        messages: state.messages,
        summarise: async (instructions) => (await model.invoke(paragraphs([prompt, instructions]), config)).text,
      });
      return { content: (await compacting).summary ?? '' };
    };
    const asking = new Proxy(model, { get: (own, key) => (key === 'invoke' ? invoke : Reflect.get(own, key)) });
    const update = await (create({ ...options, model: asking }).beforeModel as BeforeModel)(state, runtime);
    const compaction = await compacting;
    if (!compaction || !update) return update;
    if (!compaction.proceed) return undefined;
    thread.summary = update.messages.find(isSummary)?.text;
    return { messages: [...update.messages, ...contextMessages(compaction.context)] };
  };
  return { ...plain, beforeModel };
}

/** Tells hooks of a summary that was made without them. It resolves to their context. */
export async function announceSummary(thread: Thread, messages: BaseMessage[], signal?: AbortSignal): Promise<string> {
  const { session } = thread;
  const summary = messages.find(isSummary)?.text;
  if (summary === undefined || summary === thread.summary) return '';
  thread.summary = summary;
  let unheeded = '';
  const summarise = (instructions: string): string => {
    unheeded = instructions;
    return summary;
  };
  const { ended, context } = await session.compact({ signal, messages, summarise });
  if (ended === 'blocked' || unheeded) {
    const message = 'What PreCompact hooks said had no effect: the conversation was summarised already.';
    const fix = 'Use hooks.summarization(summarizationMiddleware, options), with a model object.';
    session.reportOnce(diagnose('warning', 'compaction-unasked', message, fix));
  }
  return context;
}
