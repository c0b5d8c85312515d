// For agents that keep hooks as Claude Code does: groups of handlers under each event, in a file that holds more.

import { stripComments } from 'jsonc-parser';
import type { FileEdit, WiringSite } from '../../bridge/host.js';
import { USER_FLAG } from '../../bridge/launch/launch.js';
import { quoteForShell } from '../../common/quote-for-shell.js';
import { isDocument, parseJsonDocument, positionsIn } from '../../config/document.js';
import { findRepeatedKey, replaceOurHooks, type Wiring } from '../../install/edit-hooks.js';
import { HookwrightError, toError } from '../../protocol/diagnostic.js';
import { isObject, type JsonObject } from '../../protocol/json.js';

/** The engine times each hook itself. An agent that gave up on the bridge would let the call through. */
export const BRIDGE_SECONDS = 24 * 60 * 60;

/** `inProject` is how this agent's shell finds a project's launcher. */
export function launcherCommand({ scope, launcher }: WiringSite, event: string, inProject: string): string {
  return scope === 'user' ? `node ${quoteForShell(launcher)} ${event} ${USER_FLAG}` : `node ${inProject} ${event}`;
}

function isOurs({ command }: JsonObject): boolean {
  return /^node .*hookwright\.cjs\b/.test(String(command));
}

/** Makes `wanted` our only groups in the file. The agent's own hooks, and every other character, stay as they are. */
export function editHookGroups(
  file: string,
  wanted: readonly Wiring<string>[],
  { hasComments = false } = {},
): FileEdit {
  const edit = (text: string): string => {
    refuseDamaged(file, hasComments ? stripComments(text, ' ') : text, wanted);
    const edited = replaceOurHooks(text, isOurs, wanted);
    return edited !== text && edited.trim() === '{}' ? '' : edited;
  };
  return { file, edit };
}

function refuseDamaged(file: string, text: string, wanted: readonly Wiring<string>[]): void {
  const document = parseJsonDocument(file, text);
  if (!isDocument(document)) throw toError(document);
  const repeated = findRepeatedKey(text);
  if (repeated !== undefined) {
    const at = positionsIn(file, text)(repeated);
    throw new HookwrightError('repeated-key', 'This key hides an earlier one of the same name.', 'Merge the two.', at);
  }
  const { hooks = {} } = document.value;
  const isInTheWay = ({ event }: Wiring<string>): boolean => !isObject(hooks) || !Array.isArray(hooks[event] ?? []);
  const event = wanted.find(isInTheWay)?.event;
  if (event === undefined) return;
  const path = isObject(hooks) ? ['hooks', event] : ['hooks'];
  const message = `"${path.join('.')}" has the wrong type.`;
  throw new HookwrightError('invalid-hooks', message, 'Correct it first.', document.locate(path));
}
