import { devNull } from 'node:os';
import { createEngine } from '../engine/engine.js';
import type { SessionOptions } from '../engine/options.js';
import type { Session } from '../engine/session.js';
import { hasHooksFile } from '../hooks-file/places.js';
import { engineOptionsOf } from './engine-options.js';
import { type ExecutionFlags, projectDirOf } from './flags.js';
import { ensureTrust } from './trust.js';

export interface SessionRequest extends SessionOptions {
  /** Whether hooks will run, so that the user must trust the project. */
  executes: boolean;
  /** The `agent_id` that `--agent` applies to. */
  agentId?: string;
}

/** Opens the session that the flags describe, and closes it after `work`. */
export async function withSession<Result>(
  flags: ExecutionFlags,
  request: SessionRequest,
  work: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const { executes, agentId = 'a1', ...sessionOptions } = request;
  const projectDir = projectDirOf(flags);
  // Even to list the handlers of a hooks file is to run its code.
  const loadsCode = hasHooksFile(projectDir);
  const mayRun = (executes || loadsCode) && (await ensureTrust(projectDir, flags));
  const trusted = !executes || mayRun;
  const { options, disconnect } = engineOptionsOf(flags, trusted);
  const engine = await createEngine(options);
  const session = engine.session({ transcriptPath: devNull, ...sessionOptions });
  try {
    if (loadsCode) await (await import('../hooks-file/attach.js')).attachHooksFile(session, { trusted: mayRun });
    for (const skill of flags.skill ?? []) await session.activateSkill(skill);
    if (flags.agent) await session.activateAgent(flags.agent, agentId);
    return await work(session);
  } finally {
    await engine.close();
    await disconnect();
  }
}

/** Hooks lead their own process groups, so Ctrl-C does not reach them by itself. Returns the function that stops listening. */
export function onInterrupt(interrupted: () => void): () => void {
  const listeners = Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 }).map(([signal, exitCode]) => {
    const listener = (): void => {
      process.exitCode = exitCode;
      interrupted();
    };
    process.on(signal, listener);
    return () => process.off(signal, listener);
  });
  return () => {
    for (const remove of listeners) remove();
  };
}
