import type { Host } from '../bridge/host.js';
import { HookwrightError } from '../protocol/diagnostic.js';
import { CODEX } from './codex/index.js';

// biome-ignore format: one row an agent
export const HOSTS: readonly Host[] = [
  CODEX,
];

export function hostNamed(name: string): Host {
  const host = HOSTS.find((known) => known.name === name);
  if (host) return host;
  const fix = `Use one of ${HOSTS.map((known) => known.name).join(', ')}. Claude Code needs no --host.`;
  throw new HookwrightError('usage', `There is no bridge to an agent named "${name}".`, fix);
}
