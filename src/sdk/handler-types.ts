import type { EventName, EventTable } from '../protocol/events.js';
import type { EventInput, ToolOutput, Tools } from '../protocol/matched-input.js';
import type { ToolInput } from '../protocol/tools.js';
import type { ReplyTo } from './replies.js';

export interface HandlerOptions<E extends EventName = EventName, Matcher extends string = string> {
  /** As in settings. A literal list of tools, such as `'Edit|Write'`, also types `tool_input`. */
  matcher?: E extends unknown ? (EventTable[E] extends { match: string } ? Matcher : never) : never;
  /** One permission rule, such as `Bash(git push *)`. */
  if?: E extends unknown ? (EventTable[E] extends { tool: true } ? string : never) : never;
  /** Shown wherever the handler is named. Default: the function's name, else its file and line. */
  name?: string;
  /** In seconds. Default: 30. */
  timeout?: number;
  /** Whether a throw or a timeout counts as a block. Default: `continue`. */
  onFailure?: E extends unknown
    ? EventTable[E] extends { neverFailsClosed: true }
      ? 'continue'
      : 'continue' | 'block'
    : never;
}

export interface HandlerContext {
  /** The agent's working directory at this event. */
  readonly cwd: string;
  readonly projectDir: string;
  /** Aborted when the handler times out. */
  readonly signal: AbortSignal;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a handler that decides nothing need not return
type Returned<Reply> = Reply | readonly (Reply | undefined)[] | undefined | void;
type Awaitable<Value> = Value | Promise<Value>;

export type Handler<E extends EventName, Matcher extends string = string> = (
  input: EventInput<E, Matcher>,
  context: HandlerContext,
) => Awaitable<Returned<ReplyTo<E, ToolInput<Tools<Matcher>>, ToolOutput<Tools<Matcher>>>>>;
