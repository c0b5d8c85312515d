import { dirname, join } from 'node:path';
import type { Problem } from '../config/parse-hooks.js';
import type { Environment, PlaceOptions } from '../config/places.js';
import { defineHook } from '../engine/define-hook.js';
import type { Session } from '../engine/session.js';
import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';
import type { Hook } from '../protocol/hook.js';
import { chainsOf } from '../sdk/chain.js';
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
  /** Another file, in place of the project's own. */
  file?: string;
}

/**
 * Adds the handlers of the project's `.claude/hooks.ts`, if it has one, in place of that file's installed wiring.
 * They run in a child process, which ends with the session. A file that does not load is thrown as a HookwrightError.
 */
export async function attachHooksFile(session: Session, options: AttachOptions): Promise<void> {
  const { projectDir } = session.snapshot.places;
  if (options.file === undefined && !hasHooksFile(projectDir)) return;
  const { trusted, env, file = hooksFileOf(projectDir) } = options;

  const refusal = forbids(asProjectHook(file), session.snapshot.policy, trusted);
  if (refusal) {
    const message = `The file was not loaded: ${refusal.reason}.`;
    const diagnostic = locate(diagnose('warning', refusal.rule, message, refusal.fix), { file });
    return session.addSet({ hooks: [], problems: [aboutTheFile(diagnostic)] });
  }

  const pool = await startHooksFile(file, { projectDir, env });
  const replaces = ({ handler, source }: Hook): boolean =>
    dirname(source.file ?? '') === join(projectDir, '.claude') && isWiring({ ...handler });
  const isInstalled = session.hooks.some(replaces);
  const diagnostics = isInstalled ? findUnwired(pool.declarations, readInstalled(projectDir)) : [notInstalled(file)];
  session.addSet({ hooks: chainHooksOf(pool), problems: diagnostics.map(aboutTheFile), replaces }, () => pool.close());
}

export async function startHooksFile(
  file: string,
  { projectDir, env = process.env }: PlaceOptions,
): Promise<HandlerPool> {
  return HandlerPool.start(await compileHooksFile(file), { projectDir, env });
}

export function chainHooksOf({ hooks, run }: HandlerPool): Hook[] {
  return chainsOf('.claude/hooks.ts', hooks, run).map(([event, chain]) => defineHook(event, chain));
}

/** The session lists such a problem, but no event's outcome repeats it. */
function aboutTheFile(diagnostic: Diagnostic): Problem {
  return { diagnostic, events: [] };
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
