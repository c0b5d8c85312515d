import type { JsonObject } from '../../protocol/json.js';
import type { HookRun, Outcome } from '../../protocol/outcome.js';
import type { Tokens } from '../types.js';
import { sanitise } from './sanitise.js';

export const RECORD_VERSION = 1;

/** What the hooks of an embedded engine made of an event. */
export interface RecordedOutcome extends Pick<Outcome, 'blocked' | 'halted'> {
  /** When the last hook had answered. */
  at: number;
  hooks: HookRun[];
}

/** A model call that a host without a transcript reports itself. Times are milliseconds since the epoch. */
export interface ModelCall {
  id: string;
  model: string;
  /** Such as `anthropic`. */
  provider?: string;
  start: number;
  end: number;
  tokens?: Partial<Tokens>;
  text?: string;
  stopReason?: string;
  /** The subagent that made the call. */
  agentId?: string;
}

/** One line of a conversation's file. */
export interface TraceRecord {
  /** Absent counts as 1. */
  v?: number;
  /** Milliseconds since the epoch. */
  at: number;
  input: JsonObject;
  /** The agent in which it happened, where that is not Claude Code. */
  host?: string;
  outcome?: RecordedOutcome;
  modelCall?: ModelCall;
}

/** These find the conversation's files, so they are stored as they are. */
const VERBATIM = ['session_id', 'transcript_path'];

/** Each field is capped by itself, so that a large one cannot crowd out an id. */
export function makeRecord(at: number, input: JsonObject): TraceRecord {
  const fields = Object.entries(input).map(([key, value]) => [key, VERBATIM.includes(key) ? value : sanitise(value)]);
  return { v: RECORD_VERSION, at, input: Object.fromEntries(fields) };
}
