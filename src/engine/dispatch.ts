import type { Answer } from '../handlers/call.js';
import type { Hook } from '../protocol/hook.js';
import type { HookResult } from '../protocol/merge.js';
import type { HookRun } from '../protocol/outcome.js';
import { readReply } from '../protocol/read-reply.js';
import type { Protocol, Reply } from '../protocol/reply.js';
import type { Verdict } from '../protocol/verdict.js';
import { describeRun, Execution, type Occasion, threw } from './execution.js';

/** What a session does around each hook. */
export interface Supervisor {
  readonly protocol: Protocol;
  started(execution: Execution): void;
  /** Called once for each hook that answered in the foreground. */
  answered(execution: Execution, results: HookResult[]): void;
  answeredInBackground(execution: Execution, reply: Reply): void;
}

export interface DispatchOptions {
  signal?: AbortSignal;
  timeoutMs(hook: Hook): number;
  onStart?(hook: Hook): void;
  onResult?(run: HookRun): void;
}

const IN_BACKGROUND: Reply = { kind: 'background' };

/** Runs hooks in parallel, and resolves to their results in the order given. It never rejects. */
export function dispatch(
  hooks: readonly Hook[],
  occasion: Occasion,
  supervisor: Supervisor,
  options: DispatchOptions,
): Promise<HookResult[]> {
  return new Promise((resolve) => {
    const { signal } = options;
    const results: HookResult[][] = [];
    let pending = hooks.length;

    const read = (hook: Hook, reply: Reply): Verdict => {
      try {
        return readReply(hook, occasion.input, reply, supervisor.protocol);
      } catch (error) {
        // A callback's value can hold getters that throw.
        return readReply(hook, occasion.input, threw(error));
      }
    };
    const interpret = (execution: Execution, answer: Answer): HookResult[] => {
      if (answer.kind !== 'parts') {
        const verdict = read(execution.hook, answer);
        return [{ hook: execution.hook, verdict, run: execution.describe(answer, verdict) }];
      }
      return answer.parts.map(({ hook, reply, startedAt, durationMs }) => {
        const verdict = read(hook, reply);
        return { hook, verdict, run: describeRun(hook, reply, verdict, startedAt, durationMs) };
      });
    };
    const settle = (index: number, own: HookResult[]): void => {
      results[index] = own;
      if (options.onResult) for (const { run } of own) options.onResult(run);
      if (--pending > 0) return;
      signal?.removeEventListener('abort', cancel);
      resolve(results.length === 1 ? own : results.flat());
    };

    const executions = hooks.map((hook, index) => {
      const execution: Execution = new Execution(hook, occasion, {
        onBackground: () => settle(index, interpret(execution, IN_BACKGROUND)),
        onAnswer(answer) {
          if (execution.inBackground && answer.kind !== 'parts')
            return supervisor.answeredInBackground(execution, answer);
          const own = interpret(execution, answer);
          supervisor.answered(execution, own);
          settle(index, own);
        },
      });
      return execution;
    });
    const cancel = (): void => {
      for (const execution of executions) if (!execution.inBackground) execution.cancel('the event was aborted');
    };

    for (const execution of executions) {
      supervisor.started(execution);
      options.onStart?.(execution.hook);
      if (signal?.aborted) execution.cancel('the event was aborted');
      else execution.start(options.timeoutMs(execution.hook));
    }
    if (pending === 0) return;
    if (signal?.aborted) cancel();
    else signal?.addEventListener('abort', cancel, { once: true });
  });
}
