import type { Session } from '../engine/session.js';
import type { CallOptions, GenerateResult, StreamResult } from './ai-sdk/shapes.js';
import { type StreamedTurn, streamTurn } from './ai-sdk/stream.js';
import { type Turn, TurnRunner } from './ai-sdk/turn.js';

export type { StreamedTurn, Turn };

// The SDK's own function is passed in, so that its options keep their types in every major version.

/** Gives `generateText` a session's hooks. Each call of the returned function is one turn of that conversation. */
export function generateWithHooks<Options extends object, Result extends GenerateResult>(
  session: Session,
  generateText: (options: Options) => Promise<Result>,
): (options: Options) => Promise<Turn<Result>> {
  const runner = new TurnRunner(session);
  return (options) => runner.run(options as CallOptions, (hooked) => generateText(hooked as Options));
}

/** Gives `streamText` a session's hooks. The turn runs to its end whether or not its streams are read. */
export function streamWithHooks<Options extends object, Result extends StreamResult>(
  session: Session,
  streamText: (options: Options) => Result,
): (options: Options) => StreamedTurn<Result> {
  const runner = new TurnRunner(session);
  return (options) => streamTurn(runner, options as CallOptions, (hooked) => streamText(hooked as Options));
}
