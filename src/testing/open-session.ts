import { devNull } from 'node:os';
import { basename } from 'node:path';
import { createEngine } from '../engine/engine.js';
import type { EngineOptions, SessionOptions } from '../engine/options.js';
import type { Session } from '../engine/session.js';
import { attachHooksFile } from '../hooks-file/attach.js';
import { unlessRecorder } from '../install/recorder.js';
import type { CommonInput } from '../protocol/inputs.js';

/** Whose hooks are tried. Calling this code is trusting them. */
export interface Setup extends Omit<EngineOptions, 'trusted'> {
  /** Skills whose hooks are active, by name or path. */
  skills?: readonly string[];
  /** The subagent inside which events happen, by name or path. */
  agent?: string;
  /** `false` leaves `.claude/hooks.ts` unread. */
  hooksFile?: boolean;
  /** Ends the hooks that are running, and starts no more. */
  signal?: AbortSignal;
}

const AGENT_ID = 'a1';

/** The fields that every event has inside the set-up's subagent. */
export function agentFields({ agent }: Pick<Setup, 'agent'>): Partial<CommonInput> {
  return agent === undefined ? {} : { agent_id: AGENT_ID, agent_type: basename(agent, '.md') };
}

/** The one place where scenarios, probes and replays get a session. It is closed after `work`. */
export async function withHooks<Result>(
  { skills = [], agent, hooksFile = true, signal, ...options }: Setup,
  sessionOptions: SessionOptions,
  work: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const engine = await createEngine({ ...options, trusted: true });
  const session = engine.session({ transcriptPath: devNull, common: agentFields({ agent }), ...sessionOptions });
  session.leaveOut(unlessRecorder);
  const close = (): void => void session.close();
  signal?.addEventListener('abort', close);
  try {
    if (hooksFile) await attachHooksFile(session, { trusted: true, env: options.env });
    for (const skill of skills) await session.activateSkill(skill);
    if (agent !== undefined) await session.activateAgent(agent, AGENT_ID);
    signal?.throwIfAborted();
    return await work(session);
  } finally {
    signal?.removeEventListener('abort', close);
    await session.close();
    await engine.close();
  }
}
