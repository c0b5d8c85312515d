import type { Session } from '../engine/session.js';
import { compileHooksFile } from '../hooks-file/compile.js';
import { HandlerPool } from '../hooks-file/pool.js';
import type { Hook } from '../protocol/hook.js';
import type { Reply } from '../protocol/reply.js';
import { registerChain } from '../sdk/register.js';
import type { Setup } from './open-session.js';

/** The label of the callback that carries events to the chosen handlers. */
const CARRIER = 'the chosen handlers';

/** Loads a hooks file for as long as `work` takes. Without a file there is no pool. */
export async function withHandlers<Result>(
  file: string | undefined,
  { projectDir, env = process.env }: Setup,
  work: (pool?: HandlerPool) => Promise<Result>,
): Promise<Result> {
  if (file === undefined) return work();
  const pool = await HandlerPool.start(await compileHooksFile(file), { projectDir, env });
  return work(pool).finally(() => pool.close());
}

/** Lets a session run the chosen hooks and no others. It would run a hooks file as a whole, so handlers are added here. */
export function runOnly(
  session: Session,
  isChosen: (hook: Hook) => boolean,
  pool: HandlerPool | undefined,
  amend = (reply: Reply): Reply => reply,
): void {
  session.leaveOut((hook) => (isChosen(hook) || hook.label === CARRIER ? undefined : 'it was not chosen'));
  if (!pool) return;
  const hooks = pool.hooks.filter(isChosen);
  const indexes = hooks.map((hook) => pool.hooks.indexOf(hook));
  const declarations = pool.declarations.filter((_, index) => indexes.includes(index));
  registerChain(session, CARRIER, declarations, {
    hooks,
    call: async (index, input, signal) => amend(await pool.call(indexes[index] as number, input, signal)),
  });
}
