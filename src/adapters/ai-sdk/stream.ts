import type { CallOptions, StreamResult } from './shapes.js';
import type { Turn, TurnRunner } from './turn.js';

type PartOf<Result extends StreamResult> = Result['fullStream'] extends AsyncIterable<infer Part> ? Part : never;

/** Each stream can be read any number of times, from its start, and throws what `done` rejects with. */
export interface StreamedTurn<Result extends StreamResult> {
  /** The SDK's results, each as it begins. */
  rounds: AsyncIterable<Result>;
  /** The parts of all rounds. Each round has its own `start` and `finish`. */
  fullStream: AsyncIterable<PartOf<Result>>;
  textStream: AsyncIterable<string>;
  done: Promise<Turn<Result>>;
}

export function streamTurn<Result extends StreamResult>(
  runner: TurnRunner,
  options: CallOptions,
  streamText: (options: CallOptions) => Result,
): StreamedTurn<Result> {
  const begun: Result[] = [];
  const waiting: (() => void)[] = [];
  const done = runner.run(options, async (hooked) => {
    const round = streamText(hooked);
    begun.push(round);
    for (const wake of waiting.splice(0)) wake();
    await readToEnd(round, options.abortSignal);
    return round;
  });
  // A host that reads only a stream gets the error there.
  done.catch(() => {});

  async function* rounds(): AsyncGenerator<Result> {
    for (let index = 0; ; index++) {
      if (index === begun.length) await Promise.race([done, new Promise<void>((wake) => waiting.push(wake))]);
      const round = begun[index];
      if (!round) return;
      yield round;
    }
  }
  const joined = <Value>(pick: (round: Result) => AsyncIterable<Value>): AsyncIterable<Value> => ({
    async *[Symbol.asyncIterator]() {
      for await (const round of rounds()) yield* pick(round);
    },
  });
  return {
    rounds: { [Symbol.asyncIterator]: rounds },
    fullStream: joined((round) => round.fullStream as AsyncIterable<PartOf<Result>>),
    textStream: joined((round) => round.textStream),
    done,
  };
}

/** `streamText` reports a failure as a part. Left at that, it would look like a finished turn, and fire Stop. */
async function readToEnd(round: StreamResult, signal: AbortSignal | undefined): Promise<void> {
  const errors: unknown[] = [];
  for await (const part of round.fullStream) {
    if (part.type === 'error') errors.push(part.error);
    if (part.type === 'abort') errors.push(signal?.reason ?? new Error('The stream timed out.'));
  }
  if (errors.length > 0) throw errors[0];
}
