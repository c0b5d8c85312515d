import { AIMessage, type BaseMessage, RemoveMessage } from '@langchain/core/messages';
import type { Session } from '../../engine/session.js';
import type { ToolResult } from '../../engine/tool/tool-run.js';
import type { Next } from '../../engine/turn/conversation.js';
import { valueAt } from '../../protocol/json.js';
import { contextMessages, promptMessages, replyOf } from './messages.js';
import { isControlFlow, runHookedTool, type ToolAnswer, type ToolHandler, type ToolRequest } from './tools.js';

interface Moment {
  messages: BaseMessage[];
  signal?: AbortSignal;
}

type Update<Target> = { messages?: BaseMessage[]; jumpTo?: Target } | undefined;

/** What each step of the agent's graph means for one conversation. */
export class Thread {
  /** By call id, since a call that was interrupted runs again. */
  readonly #batch = new Map<string, ToolResult>();
  /** A refused prompt leaves the graph by the same node as a finished turn, and must not fire Stop. */
  #wasRefused = false;
  /** Parallel calls all see the same abort, and Interrupt fires for the first. */
  #wasInterrupted = false;

  constructor(readonly session: Session) {}

  async begin(moment: Moment): Promise<Update<'end'>> {
    this.#batch.clear();
    this.#wasRefused = false;
    this.#wasInterrupted = false;
    const prompt = promptMessages(moment.messages);
    if (prompt.length === 0) return { messages: contextMessages(this.session.takeContext()) };
    const next = await this.session.submitPrompt(prompt.map(({ text }) => text).join('\n\n'), moment);
    if (next.proceed) return { messages: contextMessages(next.context) };
    this.#wasRefused = true;
    return { messages: prompt.flatMap(({ id }) => (id ? [new RemoveMessage({ id })] : [])), jumpTo: 'end' };
  }

  async goOn(moment: Moment): Promise<Update<'end'>> {
    const next = await this.#finishBatch(moment);
    return next.proceed ? { messages: contextMessages(next.context) } : { jumpTo: 'end' };
  }

  async callModel<Response>(call: () => Promise<Response>, signal?: AbortSignal): Promise<Response> {
    try {
      const response = await call();
      // With a response format, the reply comes in a list.
      const reply = [response, valueAt(response, 'messages.0')].find(AIMessage.isInstance);
      if (reply) this.session.recordReply(replyOf(reply));
      return response;
    } catch (error) {
      if (!isControlFlow(error)) await this.session.failTurn(error, { signal });
      throw error;
    }
  }

  async callTool(request: ToolRequest, handler: ToolHandler): Promise<ToolAnswer> {
    const { result, answer } = await runHookedTool(this.session, request, handler);
    this.#batch.set(result.id, result);
    const { signal } = request.runtime;
    if (signal?.aborted && !this.#wasInterrupted) {
      this.#wasInterrupted = true;
      await this.session.failTurn(signal.reason, { signal });
    }
    return answer;
  }

  async finish(moment: Moment): Promise<Update<'model'>> {
    if (this.#wasRefused) return undefined;
    // A tool that returns directly ends the run without passing `goOn`.
    const batch = await this.#finishBatch(moment);
    if (!batch.proceed) return undefined;
    const next = await this.session.finishTurn(moment.messages.findLast(AIMessage.isInstance)?.text, moment);
    const messages = [...contextMessages(batch.context), ...contextMessages(next.context)];
    return { messages, jumpTo: next.proceed ? 'model' : undefined };
  }

  async #finishBatch(moment: Moment): Promise<Next> {
    if (this.#batch.size === 0) return { proceed: true, context: '' };
    const order = moment.messages.findLast(AIMessage.isInstance)?.tool_calls?.map(({ id }) => id) ?? [];
    const results = [...this.#batch.values()].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    this.#batch.clear();
    return this.session.finishBatch(results, moment);
  }
}
