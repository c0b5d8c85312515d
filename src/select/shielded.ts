import { isInCode } from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import { identityWhileActive } from './duplicates.js';
import type { HookIndex } from './hook-index.js';

/** Whether the hook is policy's own, so that a project's `env` and servers must not steer it. */
export function isShielded(hook: Hook, index: HookIndex): boolean {
  const { source, plugin, handler, event } = hook;
  // A session has one provider, so even a managed hook asks the model that the project's `env` selects.
  if (handler.type === 'prompt' || handler.type === 'agent' || isInCode(handler)) return false;
  if (source.kind === 'managed' || plugin?.isPinnedByPolicy) return true;
  // Claude Code takes a duplicate of a managed hook for one, whatever their matchers are.
  return index
    .all(event)
    .some((other) => other.source.kind === 'managed' && identityWhileActive(other) === identityWhileActive(hook));
}
