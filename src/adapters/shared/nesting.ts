// A turn that a tool starts on its own session is a subagent's: no user has spoken, and the main turn goes on after it.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Session } from '../../engine/session.js';
import type { SubagentOptions } from '../../engine/turn/subagent.js';

/** A piece of the host's own code that runs in the middle of a turn. */
export interface Frame {
  readonly session: Session;
  readonly outer?: Frame;
  /** A timer that a tool has set keeps its frame, and may start a real turn long after. */
  isOpen: boolean;
}

const frames = new AsyncLocalStorage<Frame>();

export async function runInTurn<Result>(session: Session, work: (frame: Frame) => Result): Promise<Awaited<Result>> {
  const frame: Frame = { session, outer: frames.getStore(), isOpen: true };
  try {
    return await frames.run(frame, work, frame);
  } finally {
    frame.isOpen = false;
  }
}

/** From the innermost outwards. */
function openFrames(): Frame[] {
  const open: Frame[] = [];
  for (let frame = frames.getStore(); frame; frame = frame.outer) if (frame.isOpen) open.push(frame);
  return open;
}

/** The frame in which a turn of this session would be nested. A subagent that the host has opened itself is in none. */
export function enclosingFrame(session: Session): Frame | undefined {
  return openFrames().find((frame) => (session.agent ? frame.session === session : frame.session.id === session.id));
}

/** Inside a subagent the new one is of the same type, since the host counts on that type's guards. */
export function openNested(parent: Session, options: SubagentOptions): Promise<Session> {
  return parent.subagent({ type: parent.agent?.type, ...options });
}
