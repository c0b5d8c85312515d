import type { Diagnostic } from '../protocol/diagnostic.js';

/** What the server offers besides the path for events. All take POST, and all but `proof` need the secret. */
export const PATHS = {
  proof: '/hookwright/proof',
  join: '/hookwright/join',
  status: '/hookwright/status',
  stop: '/hookwright/stop',
} as const;

export interface ServerStatus {
  pid: number;
  port: number;
  startedAt: string;
  /** Differs once Hookwright is upgraded. The first release gave none. */
  build?: string;
  conversations: number;
  /** How many it has answered. */
  events: number;
  handlers: number;
  diagnostics: readonly Diagnostic[];
}
