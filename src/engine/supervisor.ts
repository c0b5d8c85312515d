import { diagnose, locate } from '../protocol/diagnostic.js';
import type { HookResult } from '../protocol/merge.js';
import { type BackgroundResult, readBackgroundReply } from '../protocol/read-background.js';
import type { Protocol, Reply } from '../protocol/reply.js';
import type { Supervisor } from './dispatch.js';
import type { Execution } from './execution.js';
import { Listeners } from './listeners.js';
import { shortenContext } from './long-context.js';
import type { SessionHooks } from './session-hooks.js';
import type { Telemetry } from './telemetry.js';

/** Bounds the memory of a host that never collects. */
const MOST_UNCOLLECTED = 1000;

/** Keeps track of every hook that a session has running, and of what its background hooks leave behind. */
export class SessionSupervisor implements Supervisor {
  readonly wakeListeners = new Listeners<BackgroundResult>();
  readonly #running = new Set<Execution>();
  #uncollected: BackgroundResult[] = [];
  #overflow = 0;
  #waiting: (() => void)[] = [];

  constructor(
    readonly protocol: Protocol,
    private readonly hooks: SessionHooks,
    private readonly telemetry: Telemetry,
    private readonly contextDir: () => string,
  ) {}

  started(execution: Execution): void {
    this.#running.add(execution);
    this.hooks.started(execution.hook);
    this.telemetry.started(execution);
  }

  answered(execution: Execution, results: HookResult[]): void {
    for (const { verdict } of results) {
      if (verdict.context) verdict.context = shortenContext(verdict.context, this.contextDir(), verdict.diagnostics);
    }
    this.telemetry.answered(execution, () => results.map(({ run }) => run));
    this.#finished(
      execution,
      results.every(({ run }) => run.status === 'ok'),
    );
  }

  answeredInBackground(execution: Execution, reply: Reply): void {
    const { hook } = execution;
    const verdict = readBackgroundReply(hook, execution.input, reply);
    const run = execution.describe(reply, verdict);
    const toModel = verdict.texts.map((text) => ({
      text: shortenContext(text, this.contextDir(), verdict.diagnostics),
      hook: hook.label,
    }));
    const diagnostics = verdict.diagnostics.map((diagnostic) => locate(diagnostic, hook.source));
    const result = { event: hook.event, run, toModel, wake: verdict.wake, diagnostics };
    if (this.#uncollected.push(result) > MOST_UNCOLLECTED) {
      this.#uncollected.shift();
      this.#overflow++;
    }
    this.telemetry.answered(execution, () => [run]);
    if (result.wake) this.wakeListeners.emit(result);
    this.#finished(execution, run.status === 'ok');
  }

  collect(): BackgroundResult[] {
    const results = this.#uncollected;
    if (this.#overflow > 0) {
      const message = `${this.#overflow} earlier background results were dropped: only ${MOST_UNCOLLECTED} are kept.`;
      results[0]?.diagnostics.push(
        diagnose('warning', 'results-dropped', message, 'Call collectBackground() on every turn.'),
      );
    }
    this.#uncollected = [];
    this.#overflow = 0;
    return results;
  }

  cancelAll(why: string): void {
    for (const execution of this.#running) execution.cancel(why);
  }

  async whenIdle(): Promise<void> {
    if (this.#running.size > 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  #finished(execution: Execution, succeeded: boolean): void {
    this.hooks.finished(execution.hook, succeeded);
    this.#running.delete(execution);
    if (this.#running.size === 0 && this.#waiting.length > 0) for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
