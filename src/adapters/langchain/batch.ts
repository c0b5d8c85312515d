// Parallel tool calls cannot all write one field of the state. So each notes its ending on its own message, which is checkpointed.
import { type BaseMessage, ToolMessage } from '@langchain/core/messages';
import type { Session } from '../../engine/session.js';
import type { ToolResult } from '../../engine/tool/tool-run.js';
import { reportUnhooked } from '../shared/unhooked.js';
import { changed, lastReplyIn } from './messages.js';

type Note = Pick<ToolResult, 'status' | 'halted'> & Partial<Pick<ToolResult, 'input'>>;

/** The input is noted only if a hook has rewritten it, since the reply has it otherwise. */
export function withNote(message: ToolMessage, { status, halted, input }: ToolResult, given: object): ToolMessage {
  const hookwright: Note = { status, halted, ...(input !== given && { input }) };
  return changed(message, { response_metadata: { ...message.response_metadata, hookwright } });
}

/** The results of the latest reply's tool calls. */
export class Batch {
  /** By call id, since a call that was interrupted runs again. */
  readonly #results = new Map<string, ToolResult>();

  constructor(private readonly session: Session) {}

  add(result: ToolResult): void {
    this.#results.set(result.id, result);
  }

  clear(): void {
    this.#results.clear();
  }

  /** In the order of the calls. Those that ran in another process are read from their messages. */
  take(messages: readonly BaseMessage[]): ToolResult[] {
    const reply = lastReplyIn(messages);
    const calls = reply?.tool_calls ?? [];
    const answers = reply ? messages.slice(messages.lastIndexOf(reply)).filter(ToolMessage.isInstance) : [];
    for (const { id = '', name, args } of calls) {
      const answer = answers.find(({ tool_call_id }) => tool_call_id === id);
      if (answer && !this.#results.has(id)) this.#recover({ id, name, input: args }, answer);
    }
    const order = calls.map(({ id }) => id);
    const results = [...this.#results.values()].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    this.clear();
    return results;
  }

  #recover(call: Pick<ToolResult, 'id' | 'name' | 'input'>, answer: ToolMessage): void {
    const note = answer.response_metadata.hookwright as Note | undefined;
    const { text, content: output } = answer;
    if (note) this.add({ ...call, ...note, text, output, isError: note.status !== 'ok', context: '', outcomes: [] });
    // An error without a note is another middleware's refusal, as when a person rejects the call.
    else if (answer.status !== 'error')
      reportUnhooked(this.session, call.name, 'another middleware answers them first', 'List hooksMiddleware first.');
  }
}
