import { digestOf } from '../../common/digest.js';
import type { Session } from '../../engine/session.js';
import { type Frame, openNested } from '../shared/nesting.js';
import { Thread } from './thread.js';

/** The agents that a tool call has invoked on its own session, by run. */
const INSIDE = new WeakMap<Frame, Map<string, Promise<Thread>>>();

/** `namespace` is LangGraph's path to the node that runs. Without its last part, it names the run, and does so again on a resume. */
export function subagentThread(frame: Frame, parent: Session, namespace: string): Promise<Thread> {
  const threads = INSIDE.get(frame) ?? new Map<string, Promise<Thread>>();
  INSIDE.set(frame, threads);
  const run = namespace.split('|').slice(0, -1).join('|');
  const id = run ? `a${digestOf(run).slice(0, 16)}` : undefined;
  const thread = threads.get(run) ?? openNested(parent, { id }).then((session) => new Thread(session));
  threads.set(run, thread);
  return thread;
}

export async function endSubagents(frame: Frame): Promise<void> {
  for (const thread of INSIDE.get(frame)?.values() ?? []) await (await thread).session.end();
}
