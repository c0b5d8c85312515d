import type { Session } from '../../engine/session.js';
import { compileHooksFile } from '../../hooks-file/compile.js';
import { HandlerPool } from '../../hooks-file/pool.js';
import { diagnose } from '../../protocol/diagnostic.js';
import type { Hook } from '../../protocol/hook.js';
import type { Reply } from '../../protocol/reply.js';
import { registerChain } from '../../sdk/register.js';
import type { Setup } from '../open-session.js';
import { TRACED_FIELDS } from './decision.js';

/** The label of the callback that carries events to the chosen handlers. */
export const CARRIER = 'the replayed handlers';

export async function loadHandlers(file: string, { projectDir, env = process.env }: Setup): Promise<HandlerPool> {
  return HandlerPool.start(await compileHooksFile(file), { projectDir, env });
}

/** A session runs a hooks file as a whole. A replay may want only some of its handlers, so it adds those itself. */
export function addHandlers(session: Session, pool: HandlerPool, chosen: ReadonlySet<Hook>): void {
  const hooks = pool.hooks.filter((hook) => chosen.has(hook));
  const indexes = hooks.map((hook) => pool.hooks.indexOf(hook));
  const declarations = pool.declarations.filter((_, index) => indexes.includes(index));
  registerChain(session, CARRIER, declarations, {
    hooks,
    call: async (index, input, signal) => withTrace(await pool.call(indexes[index] as number, input, signal)),
  });
}

/** A handler has no stdout to show what it set, so a note says it. */
function withTrace(reply: Reply): Reply {
  const notes = Object.entries(TRACED_FIELDS)
    .filter(([, isSetBy]) => reply.kind === 'value' && isSetBy(reply.value))
    .map(([field]) => diagnose('info', 'field-set', field));
  return { ...reply, diagnostics: [...(reply.diagnostics ?? []), ...notes] };
}
