import { dirname, join, relative, sep } from 'node:path';
import type { FileEdit, HostWiring, WiringSite } from '../../bridge/host.js';
import { findGitRoot } from '../../common/git-root.js';
import { quoteForShell } from '../../common/quote-for-shell.js';
import type { Wiring } from '../../install/edit-hooks.js';
import { BRIDGE_SECONDS, editHookGroups, launcherCommand } from '../shared/hook-groups.js';
import { codexHome } from './config.js';
import { CODEX_EDGE } from './edge.js';

/** Codex allows no more on these, and warns of a larger timeout. */
const SHORT_EVENTS = { names: ['SessionEnd', 'Interrupt'], seconds: 3 };

/** Codex starts a hook in the folder where it was started itself, and sets no variable for the project. */
function launcherInProject({ projectDir, launcher }: WiringSite): string {
  const fromRoot = relative(findGitRoot(projectDir) ?? projectDir, launcher).replaceAll(sep, '/');
  return `"$(git rev-parse --show-cdup 2>/dev/null)"${quoteForShell(fromRoot)}`;
}

function groupsOf(site: WiringSite): Wiring<string>[] {
  return Object.entries(CODEX_EDGE.events).map(([event, { effects }]) => {
    const command = launcherCommand(site, event, launcherInProject(site));
    const handler = {
      type: 'command',
      command: site.guarded.has(event) ? `${command} || exit 2` : command,
      timeout: SHORT_EVENTS.names.includes(event) ? SHORT_EVENTS.seconds : BRIDGE_SECONDS,
      // The engine has already put context that is too long into a file.
      additionalContextLimit: effects.includes('context') ? 0 : undefined,
    };
    return { event, handlers: [handler] };
  });
}

function editHooks({ launcher }: WiringSite, groups: Wiring<string>[]): FileEdit[] {
  return [editHookGroups(join(dirname(launcher), 'hooks.json'), groups)];
}

export const WIRING: HostWiring = {
  program: 'codex-launcher',
  signs: { project: ['.codex'], home: ['.codex'] },
  userLauncher: (homeDir, env) => join(codexHome(homeDir, env), 'hookwright.cjs'),
  wire: (site) => editHooks(site, groupsOf(site)),
  unwire: (site) => editHooks(site, []),
  advice: ({ scope }) => [
    ...(scope === 'project' ? ['Codex asks whether you trust this folder. Without a yes it reads no hooks here.'] : []),
    'Codex skips new hooks until you have reviewed them. Start it, type /hooks, and trust those that run hookwright.cjs.',
  ],
};
