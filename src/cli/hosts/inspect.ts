import { existsSync } from 'node:fs';
import type { Host, Site } from '../../bridge/host.js';
import { untrusted } from '../../bridge/open.js';
import { pendingOf } from '../../bridge/setup/edits.js';
import { type Loss, lossesOf } from '../../bridge/setup/losses.js';
import { launcherOf, planWiring, usersHooks } from '../../bridge/setup/plan.js';
import { isTrusted } from '../../install/trust.js';
import { type Diagnostic, diagnose, locate } from '../../protocol/diagnostic.js';
import { configOptionsOf } from '../flags.js';
import { type HostFlags, hostsOf, realProjectDir, wiringScopeOf, withOpened } from './common.js';

export interface Inspection {
  host: Host;
  /** What is missing or out of date in the wiring. */
  unwired: Diagnostic[];
  /** What else keeps hooks from running there. */
  troubles: Diagnostic[];
  losses: Loss[];
}

/** Writes nothing, and runs the code of a hooks file only where that is trusted. */
export async function inspectHosts(flags: HostFlags): Promise<Inspection[]> {
  const projectDir = realProjectDir(flags);
  const trusts = isTrusted(projectDir);
  const inspections: Inspection[] = [];
  for (const host of hostsOf(flags)) {
    const skipsHooksFile = !trusts && !flags.trust;
    const setting = { ...configOptionsOf(flags), host, projectDir, isTrusted: true, isTrial: true, skipsHooksFile };
    const inspection = await withOpened(setting, ({ site, ofAgent }) => {
      const unwired = findUnwired(host, site, flags);
      const troubles = [...ofAgent, ...(trusts || unwired.length > 0 ? [] : [untrusted(host, projectDir)])];
      return { host, unwired, troubles, losses: lossesOf(host, usersHooks(site.hooks)) };
    });
    inspections.push(inspection);
  }
  return inspections;
}

function findUnwired(host: Host, site: Site, flags: HostFlags): Diagnostic[] {
  const isWired = (scope: 'project' | 'user'): boolean => existsSync(launcherOf(host, scope, site));
  const isUsersAlone = flags.scope === undefined && isWired('user') && !isWired('project');
  const scope = isUsersAlone ? 'user' : wiringScopeOf(flags);
  const fix = `Run \`hookwright install --host ${host.name}${scope === 'user' ? ' --scope user' : ''}\`.`;
  const fault = (message: string, file: string): Diagnostic =>
    locate(diagnose('warning', 'host-not-wired', message, fix), { file, line: 1, column: 1 });
  if (!isWired(scope))
    return [fault(`${host.title} is not wired, so the bridge runs no hook there.`, launcherOf(host, scope, site))];
  const outdated = pendingOf(planWiring(host, scope, site).wire);
  return outdated.map(({ file }) => fault(`The wiring of ${host.title} in this file is missing or out of date.`, file));
}
