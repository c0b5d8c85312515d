import type { InferUIMessageChunk, UIMessage, UIMessageChunk, UIMessageStreamOptions } from 'ai';
import * as ai from 'ai';
import type { Ended } from './turn.js';

type ResponseOptions = Omit<Parameters<typeof ai.createUIMessageStreamResponse>[0], 'stream'>;

/** As on the SDK's own result, but with all rounds of the turn in one message. */
export interface UIStreams {
  toUIMessageStream<Message extends UIMessage>(
    options?: UIMessageStreamOptions<Message>,
  ): ReadableStream<InferUIMessageChunk<Message>>;
  toUIMessageStreamResponse<Message extends UIMessage>(
    options?: UIMessageStreamOptions<Message> & ResponseOptions,
  ): Response;
}

interface UIRound {
  toUIMessageStream(options: object): AsyncIterable<UIMessageChunk>;
}

/** The options about the message as a whole, which no single round may act on. */
const OF_THE_MESSAGE = ['originalMessages', 'generateMessageId', 'onFinish', 'onEnd', 'onStepFinish', 'onStepEnd'];

export function uiStreamsOf(rounds: () => AsyncIterable<unknown>, done: Promise<{ ended: Ended }>): UIStreams {
  const toUIMessageStream: UIStreams['toUIMessageStream'] = (options = {}) =>
    ai.createUIMessageStream({
      ...options,
      generateId: options.generateMessageId,
      async execute({ writer }) {
        for await (const chunk of joinRounds(rounds() as AsyncIterable<UIRound>, done, options))
          writer.write(chunk as never);
      },
    });
  return {
    toUIMessageStream,
    toUIMessageStreamResponse: (options) =>
      ai.createUIMessageStreamResponse({ ...options, stream: toUIMessageStream(options) }),
  };
}

async function* joinRounds(
  rounds: AsyncIterable<UIRound>,
  done: Promise<{ ended: Ended }>,
  options: { sendStart?: boolean; sendFinish?: boolean },
): AsyncGenerator<UIMessageChunk> {
  const ofRound = Object.fromEntries(Object.entries(options).filter(([name]) => !OF_THE_MESSAGE.includes(name)));
  let needsStart = options.sendStart ?? true;
  let finish: UIMessageChunk = { type: 'finish' };
  let isFailureTold = false;
  try {
    for await (const round of rounds) {
      for await (const chunk of round.toUIMessageStream({ ...ofRound, sendStart: needsStart })) {
        isFailureTold ||= chunk.type === 'error' || chunk.type === 'abort';
        if (chunk.type === 'finish') finish = chunk;
        else yield chunk;
      }
      needsStart = false;
    }
  } catch (error) {
    if (isFailureTold) return;
    throw error;
  }
  if (needsStart) yield { type: 'start' };
  const { ended } = await done;
  // The client would otherwise see a reply that is empty or cut short, and no reason.
  if (ended === 'blocked' || ended === 'halted' || ended === 'deferred')
    yield { type: 'data-hookwright', data: { ended }, transient: true };
  if (options.sendFinish ?? true) yield finish;
}
