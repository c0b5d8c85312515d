import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stateDir } from '../common/user-folders.js';
import type { PlaceOptions } from '../config/places.js';
import { defineHook } from '../engine/define-hook.js';
import type { Hook } from '../protocol/hook.js';
import { chainsOf } from '../sdk/chain.js';
import type { Declaration } from '../sdk/definition.js';
import { compileHooksFile } from './compile/compile.js';
import { HandlerPool, type PoolOptions } from './pool.js';
import { projectSite, type Site } from './site.js';

export interface TrialOptions {
  /** Default: `process`, as when the hooks are installed. */
  renews?: PoolOptions['renews'];
  /** Use the `state` of real conversations. By default it starts empty, and ends with the trial. */
  hasRealState?: boolean;
}

/** A hooks file that runs for a command of ours, whether or not it is installed. */
export interface Trial {
  site: Site;
  declarations: readonly Declaration[];
  /** To add to a session. */
  chains: Hook[];
  close(): void;
}

export async function startTrial(file: string, options: PlaceOptions & TrialOptions): Promise<Trial> {
  const { projectDir, env = process.env, renews = 'process', hasRealState } = options;
  const ownState = join(env.TMPDIR || tmpdir(), `hookwright-state-${randomUUID()}`);
  const site = projectSite(projectDir, hasRealState ? stateDir(env) : ownState);
  const pool = await HandlerPool.start(await compileHooksFile(file), { ...site, env, renews });
  return {
    site,
    declarations: pool.declarations,
    chains: chainsOf('.claude/hooks.ts', pool.hooks, pool.run).map(([event, chain]) => defineHook(event, chain)),
    close() {
      pool.close();
      rmSync(ownState, { recursive: true, force: true });
    },
  };
}
