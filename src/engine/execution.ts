import type { Answer, HandlerHost, HookCall } from '../handlers/call.js';
import { runHandler } from '../handlers/runners.js';
import { now } from '../process/clock.js';
import { describeError } from '../protocol/diagnostic.js';
import { EVENTS } from '../protocol/events.js';
import { isBackground } from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { HookRun } from '../protocol/outcome.js';
import type { Policy } from '../protocol/policy.js';
import { failure, type Reply } from '../protocol/reply.js';
import { LONGEST_TIMER_MS } from '../protocol/timeouts.js';

const STALL_MS = 50;
const AFTER_STALL_MS = 250;

/** What all hooks of one fired event share. */
export interface Occasion {
  readonly input: AnyInput;
  readonly policy: Policy;
  readonly host: HandlerHost;
  /** Answers in a hook's place, where it returns a reply. */
  readonly intercept?: (hook: Hook, input: AnyInput) => Reply | undefined;
  payload(): Buffer;
  messages(): readonly unknown[];
}

export interface ExecutionListener {
  /** The event goes on without the hook, whose `onAnswer` is still to come. */
  onBackground(): void;
  onAnswer(answer: Answer): void;
}

/** One hook from its start to its answer, under a timeout. It answers exactly once. */
export class Execution implements HookCall {
  readonly output = { stdout: '', stderr: '' };
  readonly startedAt = Date.now();
  inBackground = false;
  readonly #began = now();
  #timeoutMs = 0;
  #isTimeoutHeld = false;
  #timer?: NodeJS.Timeout;
  #controller?: AbortController;
  #stopListeners?: (() => void)[];
  #stopped?: Reply;
  #answered = false;

  constructor(
    readonly hook: Hook,
    private readonly occasion: Occasion,
    private readonly listener: ExecutionListener,
  ) {}

  get input(): AnyInput {
    return this.occasion.input;
  }

  get policy(): Policy {
    return this.occasion.policy;
  }

  get host(): HandlerHost {
    return this.occasion.host;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#stopped) this.#controller.abort();
    return this.#controller.signal;
  }

  payload(): Buffer {
    return this.occasion.payload();
  }

  messages(): readonly unknown[] {
    return this.occasion.messages();
  }

  onStop(listener: () => void): void {
    this.#stopListeners ??= [];
    if (this.#stopped) listener();
    else this.#stopListeners.push(listener);
  }

  start(timeoutMs: number): void {
    this.#timeoutMs = timeoutMs;
    let answer: Answer | Promise<Answer>;
    try {
      answer = this.occasion.intercept?.(this.hook, this.input) ?? runHandler(this);
    } catch (error) {
      answer = threw(error);
    }
    if (isBackground(this.hook.handler)) this.moveToBackground();
    if (answer instanceof Promise) {
      if (!this.#isTimeoutHeld) this.#limit(timeoutMs);
      answer.then(
        (value) => this.#answer(value),
        (error: unknown) => this.#answer(threw(error)),
      );
    } else {
      this.#answer(answer);
    }
  }

  /** Time spent waiting for a process is not the hook's. A budget shared by all hooks is the host's, and runs on. */
  holdTimeout(): () => void {
    if (EVENTS[this.hook.event].sharedBudget) return () => {};
    this.#isTimeoutHeld = true;
    return () => this.#limit(this.#timeoutMs);
  }

  moveToBackground(timeoutMs?: number): void {
    if (this.#stopped || this.#answered) return;
    if (timeoutMs !== undefined) this.#limit(timeoutMs);
    if (this.inBackground) return;
    this.inBackground = true;
    this.listener.onBackground();
  }

  cancel(why: string): void {
    this.#stop({ kind: 'cancelled', why });
  }

  /** The record of this run so far. */
  describe(reply: Reply, { status, permission, error }: Pick<HookRun, 'status' | 'permission' | 'error'>): HookRun {
    return describeRun(
      this.hook,
      reply,
      { status, permission, error },
      this.startedAt,
      now() - this.#began,
      this.output,
    );
  }

  #limit(timeoutMs: number): void {
    if (this.#stopped || this.#answered) return;
    const dueAt = now() + timeoutMs;
    const timeOut = (): void => {
      const timeout = failure(
        'timeout',
        `timed out after ${timeoutMs / 1000} s, and its output was discarded`,
        'Make it faster, or raise its "timeout" (in seconds).',
      );
      this.#stop({ ...timeout, stderr: this.output.stderr });
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        // A late timer means that the host stalled, so an answer given in time may be lying unread.
        if (now() - dueAt > STALL_MS) this.#timer = setTimeout(timeOut, AFTER_STALL_MS);
        else timeOut();
      },
      Math.min(timeoutMs, LONGEST_TIMER_MS),
    );
  }

  #stop(reply: Reply): void {
    if (this.#stopped || this.#answered) return;
    this.#stopped = reply;
    this.#controller?.abort();
    for (const listener of this.#stopListeners ?? []) listener();
    // A process is awaited until its group is gone. Other work may never settle.
    if (this.hook.handler.type !== 'command' || !this.#stopListeners) this.#answer(reply);
  }

  #answer(answer: Answer): void {
    if (this.#answered) return;
    this.#answered = true;
    clearTimeout(this.#timer);
    // Withdraws a question that is still open.
    if (this.hook.handler.type === 'command') this.#controller?.abort();
    this.listener.onAnswer(this.#stopped ?? answer);
  }
}

export function threw(error: unknown): Reply {
  return failure('threw', `threw an error (${describeError(error)})`);
}

export function describeRun(
  hook: Hook,
  reply: Reply,
  { status, permission, error }: Pick<HookRun, 'status' | 'permission' | 'error'>,
  startedAt: number,
  durationMs: number,
  printed = { stdout: '', stderr: '' },
): HookRun {
  const { stdout, stderr = '' } = reply.kind === 'output' ? reply : printed;
  const run: HookRun = {
    hook: hook.label,
    type: hook.handler.type,
    source: hook.source,
    status,
    stdout,
    stderr,
    startedAt,
    durationMs,
  };
  if (permission) run.permission = permission;
  if (reply.kind === 'output' && reply.exitCode !== undefined) run.exitCode = reply.exitCode;
  if (error !== undefined) run.error = error;
  return run;
}
