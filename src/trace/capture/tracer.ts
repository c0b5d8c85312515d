import type { Engine } from '../../engine/engine.js';
import { EVENTS } from '../../protocol/events.js';
import type { HookRun } from '../../protocol/outcome.js';
import { isCaptured } from './events.js';
import { type ModelCall, makeRecord, type TraceRecord } from './record.js';
import { sanitise } from './sanitise.js';
import { appendLine, recordsFile, type StoreOptions, traceDir } from './store.js';

export interface Tracer {
  /** Adds a model call to a session's trace. A host that writes a transcript need not. */
  recordModelCall(sessionId: string, call: ModelCall): void;
  detach(): void;
}

/** Records every event of every session of an engine, with a span for each hook that runs. */
export function attachTracer(engine: Pick<Engine, 'observe'>, { dir = traceDir() }: StoreOptions = {}): Tracer {
  const append = (sessionId: string, record: TraceRecord): void => appendLine(recordsFile(dir, sessionId), record);
  let last = 0;
  // Events in one process often share a millisecond, and their times are all that orders them.
  const now = (): number => {
    last = Math.max(Date.now(), last + 0.001);
    return last;
  };

  const detach = engine.observe((input) => {
    const { session_id, hook_event_name, prompt_id, agent_id, tool_name, tool_use_id, tool_input } = input;
    const at = now();
    if (isCaptured(hook_event_name)) append(session_id, makeRecord(at, input));
    return ({ blocked, halted, hooks }) => {
      if (hooks.length === 0 && !EVENTS[hook_event_name].stopLoop) return;
      const about = { session_id, hook_event_name, prompt_id, agent_id, tool_name, tool_use_id, tool_input };
      const outcome = { at: now(), blocked, halted, hooks: hooks.map((run) => sanitise(run) as HookRun) };
      append(session_id, { ...makeRecord(at, about), outcome });
    };
  });
  return {
    detach,
    recordModelCall: (sessionId, call) =>
      append(sessionId, { ...makeRecord(now(), { session_id: sessionId }), modelCall: sanitise(call) as ModelCall }),
  };
}
