import type { Host } from '../bridge/host.js';
import { HookwrightError } from '../protocol/diagnostic.js';
import { CODEX } from './codex/index.js';
import { COPILOT } from './copilot/index.js';
import { GEMINI } from './gemini/index.js';
import { OPENCODE } from './opencode/index.js';

export const HOSTS: readonly Host[] = [CODEX, GEMINI, COPILOT, OPENCODE];

export function hostNamed(name: string): Host {
  const host = HOSTS.find((known) => known.name === name);
  if (host) return host;
  const fix = `Use one of ${HOSTS.map((known) => known.name).join(', ')}. Claude Code needs no --host.`;
  throw new HookwrightError('usage', `There is no bridge to an agent named "${name}".`, fix);
}
