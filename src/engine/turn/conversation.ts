import { describeError, diagnose } from '../../protocol/diagnostic.js';
import type { EventFields } from '../../protocol/inputs.js';
import type { Outcome } from '../../protocol/outcome.js';
import type { BackgroundResult } from '../../protocol/read-background.js';
import { excerpt, paragraphs } from '../../protocol/text.js';
import { classifyApiError } from './api-error.js';
import { afterInterrupt, type Channel, type TurnOptions } from './channel.js';
import type { ToolResult } from './tool-run.js';
import { contextLine, type ModelReply, promptLine, replyLines, resultLine } from './transcript-lines.js';
import { contextOf } from './wording.js';

export type StartSource = EventFields['SessionStart']['source'];
export type EndReason = EventFields['SessionEnd']['reason'];

/** Why a turn is over. `done`: the model has finished, and no hook objects. */
export type TurnEnd = 'done' | 'blocked' | 'halted' | 'deferred' | 'aborted';

/** Whether to call the model. If so, `context`, unless it is empty, goes to it as the last words of the user. */
export type Next = { outcome?: Outcome } & (
  | { proceed: true; context: string; ended?: undefined }
  | { proceed: false; context: ''; ended: TurnEnd }
);

/** The events around the model's calls, and the context that waits for the next of them. */
export class Conversation {
  #started?: Promise<unknown>;
  #waiting = '';

  constructor(readonly channel: Channel) {}

  start(source: StartSource, options: TurnOptions): Promise<Outcome<'SessionStart'> | undefined> {
    const { notices, runtime } = this.channel;
    for (const diagnostic of runtime.snapshot.diagnostics) notices.diagnostic(diagnostic);
    const started = this.channel.fire('SessionStart', { source }, options).then((outcome) => {
      // A start that was cut short is made again with the next prompt.
      if (outcome?.aborted) this.#started = undefined;
      else this.#hold([outcome]);
      return outcome;
    });
    this.#started = started;
    return started;
  }

  async submitPrompt(prompt: string, options: TurnOptions): Promise<Next> {
    await (this.#started ?? this.start('startup', options));
    this.channel.promptId = options.common?.prompt_id ?? crypto.randomUUID();
    const outcome = await this.channel.fire('UserPromptSubmit', { prompt }, options);
    const ended = outcome ? refusalOf(outcome) : (this.#closed ?? 'blocked');
    if (!ended) this.channel.record(promptLine(prompt));
    return this.#next(outcome, ended);
  }

  recordReply(reply: ModelReply): void {
    if (this.channel.host.transcript) for (const line of replyLines(this.channel, reply)) this.channel.record(line);
  }

  async finishBatch(results: readonly ToolResult<object>[], options: TurnOptions): Promise<Next> {
    const { channel } = this;
    const answered = results.filter(({ status }) => status !== 'deferred');
    if (channel.host.transcript) for (const result of answered) channel.record(resultLine(channel, result));
    const ended = earlyEndOf(results);
    if (ended || results.length === 0) return this.#next(undefined, ended);
    const tool_calls = results.map(({ name, input, id, text }) => {
      const seen = channel.describe(name, input);
      return { tool_name: seen.name, tool_input: seen.input, tool_use_id: id, tool_response: text };
    });
    const outcome = await channel.fire('PostToolBatch', { tool_calls }, options);
    if (outcome) return this.#next(outcome, refusalOf(outcome));
    return this.#next(undefined, channel.isGuarded('PostToolBatch', {}, options) ? 'blocked' : undefined);
  }

  async finishTurn(lastMessage: string | undefined, options: TurnOptions): Promise<Next> {
    const outcome = await this.channel.fire('Stop', { last_assistant_message: lastMessage }, options);
    return this.#next(outcome, (outcome && interruptionOf(outcome)) ?? (outcome?.blocked ? undefined : 'done'));
  }

  async failTurn(error: unknown, options: TurnOptions): Promise<void> {
    const details = describeError(error);
    await (options.signal?.aborted
      ? this.channel.fire('Interrupt', { source: 'user', reason: details }, afterInterrupt(options))
      : this.channel.fire('StopFailure', { error: classifyApiError(error), error_details: details }, options));
  }

  takeContext(): string {
    this.#holdBackground(this.channel.runtime.background.collect());
    const context = this.#waiting;
    this.#waiting = '';
    if (context) this.channel.record(contextLine(context));
    return context;
  }

  async end(reason: EndReason, close: () => Promise<BackgroundResult[]>): Promise<void> {
    if (this.channel.runtime.isClosed) return;
    await this.channel.fire('SessionEnd', { reason });
    this.#holdBackground(await close());
    if (!this.#waiting) return;
    const message = `The session ended before the model was given this context: ${excerpt(this.#waiting)}`;
    this.channel.notices.diagnostic(diagnose('info', 'context-undelivered', message));
  }

  /** No hook runs in a closed session, so its turn must not go on, nor pass for done. */
  get #closed(): TurnEnd | undefined {
    return this.channel.runtime.isClosed ? 'aborted' : undefined;
  }

  #next(outcome: Outcome | undefined, byHooks: TurnEnd | undefined): Next {
    const ended = this.#closed ?? byHooks;
    if (!outcome?.aborted) this.#hold([outcome]);
    return ended
      ? { proceed: false, context: '', ended, outcome }
      : { proceed: true, context: this.takeContext(), outcome };
  }

  #hold(outcomes: Parameters<typeof contextOf>[0]): void {
    this.#waiting = paragraphs([this.#waiting, contextOf(outcomes)]);
  }

  #holdBackground(results: BackgroundResult[]): void {
    for (const { event, diagnostics } of results)
      for (const diagnostic of diagnostics) this.channel.notices.diagnostic(diagnostic, event);
    this.#hold(results);
  }
}

function interruptionOf({ aborted, halted }: Outcome): TurnEnd | undefined {
  if (aborted) return 'aborted';
  return halted ? 'halted' : undefined;
}

function refusalOf(outcome: Outcome): TurnEnd | undefined {
  return interruptionOf(outcome) ?? (outcome.blocked ? 'blocked' : undefined);
}

function earlyEndOf(results: readonly ToolResult<object>[]): TurnEnd | undefined {
  if (results.some(({ status }) => status === 'aborted')) return 'aborted';
  if (results.some(({ halted }) => halted)) return 'halted';
  return results.some(({ status }) => status === 'deferred') ? 'deferred' : undefined;
}
