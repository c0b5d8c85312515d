import { type AgentMiddleware, createMiddleware } from 'langchain';
import type { Session } from '../engine/session.js';
import type { EndReason } from '../engine/turn/conversation.js';
import { type SessionSource, Threads } from './langchain/threads.js';

export type { SessionSource };

export interface HooksMiddleware extends AgentMiddleware {
  /** Ends a thread's session, or all of them, and forgets it. */
  end(options?: { threadId?: string; reason?: EndReason }): Promise<void>;
}

/** Middleware for `createAgent`. Give it the session of one conversation, or a function that opens one for a thread. */
export function hooksMiddleware(sessions: Session | SessionSource): HooksMiddleware {
  const threads = new Threads(sessions);
  const middleware = createMiddleware({
    name: 'Hookwright',
    beforeAgent: {
      canJumpTo: ['end'],
      hook: async ({ messages }, runtime) => (await threads.of(runtime)).begin({ messages, signal: runtime.signal }),
    },
    beforeModel: {
      canJumpTo: ['end'],
      hook: async ({ messages }, runtime) => (await threads.of(runtime)).goOn({ messages, signal: runtime.signal }),
    },
    wrapModelCall: async (request, handler) =>
      (await threads.of(request.runtime)).callModel(async () => handler(request), request.runtime.signal),
    wrapToolCall: async (request, handler) => (await threads.of(request.runtime)).callTool(request, handler),
    afterAgent: {
      canJumpTo: ['model'],
      hook: async ({ messages }, runtime) => (await threads.of(runtime)).finish({ messages, signal: runtime.signal }),
    },
  });
  const end: HooksMiddleware['end'] = ({ threadId, reason } = {}) => threads.end(threadId, reason);
  return Object.assign(middleware, { end });
}
