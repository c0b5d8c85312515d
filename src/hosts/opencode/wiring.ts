import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host, HostWiring } from '../../bridge/host.js';
import { diagnose } from '../../protocol/diagnostic.js';

/** OpenCode loads every file in its folders of plugins, so the copy is all the wiring there is. */
export const WIRING: HostWiring = {
  program: 'opencode-plugin',
  signs: { project: ['.opencode', 'opencode.json', 'opencode.jsonc'], home: ['.config/opencode', '.opencode'] },
  userLauncher: (homeDir, env) =>
    join(env.XDG_CONFIG_HOME || join(homeDir, '.config'), 'opencode/plugins/hookwright.js'),
  wire: () => [],
  unwire: () => [],
  advice: () => ['OpenCode asks nothing. It loads the plugin when it starts, so restart it if it is running.'],
};

export const review: Host['review'] = ({ env, homeDir }) => {
  const userPlugin = WIRING.userLauncher(homeDir, env);
  const switches = existsSync(userPlugin) ? ['OPENCODE_PURE'] : ['OPENCODE_PURE', 'OPENCODE_DISABLE_PROJECT_CONFIG'];
  const diagnostics = switches
    .filter((name) => /^(?:1|true)$/i.test(env[name] ?? ''))
    .map((name) => {
      const message = `${name} is set, so OpenCode does not load the plugin, and no hook runs there.`;
      return diagnose('error', 'host-switched-off', message, 'Unset that variable.');
    });
  return { diagnostics, files: [] };
};
