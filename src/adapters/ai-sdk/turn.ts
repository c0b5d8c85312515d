import type { ModelMessage } from 'ai';
import type { Session } from '../../engine/session.js';
import type { TurnOptions } from '../../engine/turn/channel.js';
import type { Next, TurnEnd } from '../../engine/turn/conversation.js';
import { contextMessage, findPrompt, hasOpenCalls, messagesOf, replyOf, responseMessagesOf } from './messages.js';
import type { CallOptions, GenerateResult, Step } from './shapes.js';
import { HookedTools } from './tools.js';

export interface Turn<Result> {
  /** `limit`: `stopWhen` was met. `paused`: a tool call waits for the host. */
  ended: Exclude<TurnEnd, 'aborted'> | 'limit' | 'paused';
  /** The model's last words. */
  text: string;
  /** The whole conversation, for the next turn: with the hooks' context, and without a prompt that they refused. */
  messages: ModelMessage[];
  /** The SDK's results. The SDK is called anew whenever hooks add a message, as when they block a stop. */
  rounds: Result[];
}

type Call<Result> = (options: CallOptions) => Promise<Result>;
type Ended = Turn<unknown>['ended'];

/** The SDK's default of one step would leave a Stop hook no room. This is the default of its own agents. */
const DEFAULT_STEPS = 20;

/** Runs the turns of one conversation. */
export class TurnRunner {
  readonly #tools: HookedTools;

  constructor(private readonly session: Session) {
    this.#tools = new HookedTools(session);
  }

  async run<Result extends GenerateResult>(options: CallOptions, call: Call<Result>): Promise<Turn<Result>> {
    try {
      return await new RunningTurn(this.session, this.#tools, options, call).finish();
    } catch (error) {
      await this.#tools.takeBatch();
      await this.session.failTurn(error, { signal: options.abortSignal });
      throw error;
    }
  }
}

class RunningTurn<Result extends GenerateResult> {
  readonly #messages: ModelMessage[];
  readonly #rounds: Result[] = [];
  readonly #steps: Step[] = [];

  constructor(
    private readonly session: Session,
    private readonly tools: HookedTools,
    private readonly options: CallOptions,
    private readonly call: Call<Result>,
  ) {
    this.#messages = messagesOf(options);
  }

  get #fireOptions(): TurnOptions {
    return { signal: this.options.abortSignal, messages: this.#messages };
  }

  async finish(): Promise<Turn<Result>> {
    let ended = await this.#begin();
    while (!ended) ended = await this.#round();
    return { ended, text: this.#steps.at(-1)?.text ?? '', messages: this.#messages, rounds: this.#rounds };
  }

  async #begin(): Promise<Ended | undefined> {
    const prompt = findPrompt(this.#messages);
    if (!prompt) {
      // The SDK looks for the answers to its approval requests in the last message.
      const context = this.#messages.at(-1)?.role === 'tool' ? '' : this.session.takeContext();
      return this.#follow({ proceed: true, context });
    }
    const next = await this.session.submitPrompt(prompt.text, this.#fireOptions);
    if (!next.proceed) this.#messages.length = prompt.index;
    return this.#follow(next);
  }

  /** One call of the SDK, which loops until the model is done, or hooks have a message to add or end the turn. */
  async #round(): Promise<Ended | undefined> {
    const { session, options } = this;
    const earlier = [...this.#steps];
    let cut: { next: Next; atLimit: boolean } | undefined;
    const result = await this.call({
      ...options,
      prompt: undefined,
      messages: [...this.#messages],
      tools: options.tools && this.tools.wrap(options.tools),
      prepareStep: (step) =>
        options.prepareStep?.({ ...step, steps: [...this.#steps], stepNumber: earlier.length + step.stepNumber }),
      stopWhen: async ({ steps }) => {
        this.#record([...earlier, ...steps]);
        const next = await session.finishBatch(await this.tools.takeBatch(), this.#fireOptions);
        const atLimit = await this.#isAtLimit();
        if (!next.proceed || next.context || atLimit) cut = { next, atLimit };
        return cut !== undefined;
      },
    });
    this.#rounds.push(result);
    this.#record([...earlier, ...(await result.steps)]);
    this.#messages.push(...(await responseMessagesOf(result)));
    if (!cut) return this.#modelStopped();
    return this.#follow(cut.next) ?? (cut.atLimit ? this.#endAtLimit() : undefined);
  }

  async #modelStopped(): Promise<Ended | undefined> {
    const { session, tools } = this;
    const last = this.#steps.at(-1);
    if (last && hasOpenCalls(last)) return (await tools.peekBatch()).some(({ halted }) => halted) ? 'halted' : 'paused';
    // Calls that the SDK's own approval had held up ran before the first step, and are still in the batch.
    const batch = await tools.takeBatch();
    const ended = batch.length > 0 ? this.#follow(await session.finishBatch(batch, this.#fireOptions)) : undefined;
    return (
      ended ??
      this.#follow(await session.finishTurn(last?.text, this.#fireOptions)) ??
      ((await this.#isAtLimit()) ? this.#endAtLimit() : undefined)
    );
  }

  #follow({ context, ended }: Next): Ended | undefined {
    if (ended === 'aborted') throw this.options.abortSignal?.reason ?? new Error('The session was closed.');
    if (context) this.#messages.push(contextMessage(context));
    return ended;
  }

  #record(steps: Step[]): void {
    for (const step of steps.slice(this.#steps.length)) {
      this.#steps.push(step);
      this.session.recordReply(replyOf(step));
    }
  }

  /** The host's conditions see the steps of the whole turn, so that hooks cannot take it past its limit. */
  async #isAtLimit(): Promise<boolean> {
    const { stopWhen } = this.options;
    if (!stopWhen) return this.#steps.length >= DEFAULT_STEPS;
    const verdicts = await Promise.all([stopWhen].flat().map((isMet) => isMet({ steps: this.#steps })));
    return verdicts.includes(true);
  }

  #endAtLimit(): Ended {
    if (this.session.hasHooks('Stop')) {
      const message = 'stopWhen ended the turn before Stop hooks had let it end.';
      const fix = 'Allow more steps, or call session.finishTurn if this is a proper end.';
      this.session.report({ severity: 'warning', rule: 'stop-overruled', message, fix });
    }
    return 'limit';
  }
}
