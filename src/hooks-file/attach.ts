import { dirname } from 'node:path';
import type { Environment } from '../config/places.js';
import type { InnerHooks } from '../engine/inner-hooks.js';
import type { Session } from '../engine/session.js';
import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';
import type { Hook } from '../protocol/hook.js';
import { planHandlers } from '../sdk/chain.js';
import { registerChain } from '../sdk/register.js';
import { forbids } from '../select/refusals.js';
import { compileHooksFile } from './compile.js';
import { findUnwired, readInstalled } from './installed.js';
import { hasHooksFile, hooksFileOf } from './places.js';
import { HandlerPool } from './pool.js';
import { isWiring } from './wiring.js';

export interface AttachOptions {
  /** Loading the file runs its code, so without trust it is left alone, and the session says so. */
  trusted: boolean;
  /** The handlers' environment. Default: `process.env`. */
  env?: Environment;
}

/**
 * Adds the handlers of the project's `.claude/hooks.ts`, if it has one, in place of that file's installed wiring.
 * They run in a child process, which ends with the session. A file that does not load is thrown as a HookwrightError.
 */
export async function attachHooksFile(session: Session, { trusted, env = process.env }: AttachOptions): Promise<void> {
  const { places, policy } = session.snapshot;
  const { projectDir } = places;
  if (!hasHooksFile(projectDir)) return;
  const file = hooksFileOf(projectDir);

  const adopt = (inner: Omit<InnerHooks, 'plan'>): void =>
    session.adopt({ ...inner, plan: (input) => planHandlers(inner.hooks, input, places) });

  const refusal = forbids(asProjectHook(file), policy, trusted);
  if (refusal) {
    const message = `The file was not loaded: ${refusal.reason}.`;
    const diagnostic = locate(diagnose('warning', refusal.rule, message, refusal.fix), { file });
    return adopt({ hooks: [], carriers: [], replaces: [], diagnostics: [diagnostic], close: () => {} });
  }

  const pool = await HandlerPool.start(await compileHooksFile(file), { projectDir, env });
  const before = new Set(session.hooks);
  const wiring = session.hooks.filter(
    ({ handler, source }) => dirname(source.file ?? '') === dirname(file) && isWiring({ ...handler }),
  );
  registerChain(session, '.claude/hooks.ts', pool.declarations, pool);
  const carriers = session.hooks.filter((hook) => !before.has(hook));

  const diagnostics: Diagnostic[] =
    wiring.length > 0 ? findUnwired(pool.declarations, readInstalled(projectDir)) : [notInstalled(file)];
  adopt({ hooks: pool.hooks, carriers, replaces: wiring, diagnostics, close: () => pool.close() });
}

/** Policy treats the file as it will treat the commands that `install` writes for it. */
function asProjectHook(file: string): Hook {
  return {
    event: 'Setup',
    label: file,
    handler: { type: 'command', command: file },
    source: { kind: 'project', file },
  };
}

function notInstalled(file: string): Diagnostic {
  const message = 'Claude Code does not run this file yet.';
  return locate(diagnose('info', 'not-installed', message, 'Run `hookwright install`.'), { file });
}
