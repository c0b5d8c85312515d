import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../bridge/host.js';
import type { Places } from '../../config/places.js';
import { HOSTS } from '../../hosts/index.js';

/** The other agents that this project or its user seems to have, and that are not wired here yet. */
export function findUnwiredHosts({ projectDir, homeDir }: Places): Host[] {
  return HOSTS.filter(({ launcher, wiring }) => {
    const signs = [
      ...wiring.signs.project.map((sign) => join(projectDir, sign)),
      ...wiring.signs.home.map((sign) => join(homeDir, sign)),
    ];
    const launchers = [join(projectDir, launcher), wiring.userLauncher(homeDir, process.env)];
    return signs.some(existsSync) && !launchers.some(existsSync);
  });
}
