import { EVENTS, type EventName } from '../protocol/events.js';
import type { HookRun } from '../protocol/outcome.js';
import type { Execution } from './execution.js';
import { Listeners } from './listeners.js';

interface About {
  /** The same for all events of one run, and unique in the session. */
  id: number;
  event: EventName;
  hook: string;
}

export type HookEvent =
  | (About & { type: 'started' })
  | (About & { type: 'progress'; stdout: string; stderr: string })
  | (About & { type: 'response'; run: HookRun });

const PROGRESS_MS = 1000;

export class Telemetry {
  readonly listeners = new Listeners<HookEvent>();
  readonly #followed = new Map<Execution, { about: About; timer: NodeJS.Timeout }>();
  #lastId = 0;

  constructor(private readonly reportsAll: boolean) {}

  started(execution: Execution): void {
    const { event, label } = execution.hook;
    if (this.listeners.size === 0 || !(this.reportsAll || EVENTS[event].alwaysReported)) return;
    const about = { id: ++this.#lastId, event, hook: label };
    let reported = 0;
    const timer = setInterval(() => {
      const { stdout, stderr } = execution.output;
      if (stdout.length + stderr.length === reported) return;
      reported = stdout.length + stderr.length;
      this.listeners.emit({ type: 'progress', ...about, stdout, stderr });
    }, PROGRESS_MS).unref();
    this.#followed.set(execution, { about, timer });
    this.listeners.emit({ type: 'started', ...about });
  }

  answered(execution: Execution, runs: () => HookRun[]): void {
    const followed = this.#followed.get(execution);
    if (!followed) return;
    this.#followed.delete(execution);
    clearInterval(followed.timer);
    for (const run of runs()) this.listeners.emit({ type: 'response', ...followed.about, run });
  }
}
