import type { Session } from '../engine/session.js';
import { type AgentLike, prepareAgentCall } from './ai-sdk/agent.js';
import { checkSetUp } from './ai-sdk/options.js';
import type { CallOptions, GenerateResult, StreamResult } from './ai-sdk/shapes.js';
import { type PendingTurn, startTurn, type Turn } from './ai-sdk/start-turn.js';
import { type StreamedTurn, streamTurn } from './ai-sdk/stream.js';

export { summaryMessages } from './ai-sdk/messages.js';
export type { PendingTurn, StreamedTurn, Turn };

// The SDK's own function is passed in, so that its options keep their types in every major version.

/** Gives `generateText` a session's hooks. Each call of the returned function is one turn of that conversation. */
export function generateWithHooks<Options extends object, Result extends GenerateResult>(
  session: Session,
  generateText: (options: Options) => Promise<Result>,
  ...surplus: never[]
): (options: Options) => PendingTurn<Result> {
  checkSetUp('generateWithHooks()', session, surplus);
  return (options) => startTurn(session, { options, call: (hooked) => generateText(hooked as Options) });
}

/** Gives `streamText` a session's hooks. The turn runs to its end whether or not its streams are read. */
export function streamWithHooks<Options extends object, Result extends StreamResult>(
  session: Session,
  streamText: (options: Options) => Result,
  ...surplus: never[]
): (options: Options) => StreamedTurn<Result> {
  checkSetUp('streamWithHooks()', session, surplus);
  return (options) => streamTurn(session, { options, call: (hooked) => streamText(hooked as Options) });
}

export interface HookedAgent<Agent extends AgentLike> {
  generate(options: Parameters<Agent['generate']>[0]): PendingTurn<Awaited<ReturnType<Agent['generate']>>>;
  stream(options: Parameters<Agent['stream']>[0]): StreamedTurn<Awaited<ReturnType<Agent['stream']>>>;
}

/** Gives a `ToolLoopAgent` a session's hooks. The agent itself stays as it is, and can serve other sessions. */
export function agentWithHooks<Agent extends AgentLike>(
  session: Session,
  agent: Agent,
  ...surplus: never[]
): HookedAgent<Agent> {
  checkSetUp('agentWithHooks()', session, surplus);
  return {
    generate: (options) => startTurn(session, prepareAgentCall(agent, 'generate', options as CallOptions)),
    stream: (options) => streamTurn(session, prepareAgentCall(agent, 'stream', options as CallOptions)),
  };
}
