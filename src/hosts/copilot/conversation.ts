// A subagent's events name only its parent, which may be a subagent too. So each leaves a note of where it belongs.

import { join } from 'node:path';
import { conversationStore } from '../../bridge/launch/places.js';
import { readState, writeState } from '../../bridge/launch/state-files.js';
import type { JsonObject } from '../../protocol/json.js';

function noteOf(agentId: string): string {
  return join(conversationStore('copilot', agentId), 'belongs-to.json');
}

export function conversationOf({ sessionId, parentAgentId }: JsonObject): string {
  if (typeof parentAgentId !== 'string') return String(sessionId);
  return readState<{ conversation: string }>(noteOf(parentAgentId))?.conversation ?? parentAgentId;
}

export function noteSubagent(native: JsonObject): void {
  try {
    writeState(noteOf(String(native.agentId)), { conversation: conversationOf(native) });
  } catch {
    // Hooks still run, and the bridge says that it can store nothing.
  }
}
