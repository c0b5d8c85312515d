import type { EngineOptions } from '../engine/options.js';
import { configOptionsOf, type ExecutionFlags } from './flags.js';

/** The engine that the flags describe, and the function that closes whatever the command line connected for it. */
export function engineOptionsOf(
  flags: ExecutionFlags,
  trusted: boolean,
): { options: EngineOptions; disconnect(): Promise<void> } {
  return { options: { ...configOptionsOf(flags), trusted, protocol: flags.protocol }, disconnect: async () => {} };
}
