import type { Session } from '../../engine/session.js';
import { diagnose } from '../../protocol/diagnostic.js';

/** `reason` completes "because". A session without tool hooks loses nothing, and is told nothing. */
export function reportUnhooked(session: Session, tool: string, reason: string, fix: string): void {
  if (!session.hasHooks('PreToolUse') && !session.hasHooks('PostToolUse')) return;
  const message = `Hooks do not see the calls of ${tool}, because ${reason}.`;
  session.reportOnce(diagnose('warning', 'tool-not-hooked', message, fix));
}
