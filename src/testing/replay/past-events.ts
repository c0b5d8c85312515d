import { readConfigFile } from '../../config/files.js';
import type { EventName } from '../../protocol/events.js';
import { isObject, type JsonObject, tryParseJson, valueAt } from '../../protocol/json.js';
import { readJsonLines } from '../../transcript/json-lines.js';

export const REPLAYED_EVENTS: readonly EventName[] = ['UserPromptSubmit', 'PreToolUse'];

/** A prompt or a tool call, with the fields that its hooks were given. */
export interface PastEvent {
  event: EventName;
  fields: JsonObject;
  /** The tool call's or the prompt's own. */
  id?: string;
  timestamp?: string;
  file: string;
  line: number;
}

export interface TranscriptLine {
  events: PastEvent[];
  isDamaged: boolean;
  /** Whether it is a message of the conversation, and not bookkeeping. */
  isMessage: boolean;
  line: number;
  /** The bytes read so far. */
  end: number;
}

/** What Claude Code writes in the user's name without firing UserPromptSubmit. */
const NOT_A_PROMPT =
  /^(?:<(?:command-(?:name|message)|local-command-\w+|bash-(?:input|stdout))>|\[Request interrupted)/;
const NOT_FROM_THE_USER = ['isSidechain', 'isMeta', 'isCompactSummary', 'repeatsCompactSummary'];

export async function* readTranscript(file: string): AsyncGenerator<TranscriptLine> {
  const agentType = readAgentType(file);
  // Only a prompt's line has these, but they hold for the calls that follow.
  const turn: JsonObject = { permission_mode: 'default' };

  for await (const { value: entry = {}, value, line, end } of readJsonLines(file)) {
    turn.prompt_id = text(entry.promptId) ?? turn.prompt_id;
    turn.permission_mode = text(entry.permissionMode) ?? turn.permission_mode;
    const isMessage = entry.type === 'user' || entry.type === 'assistant';
    const own = isMessage ? eventsIn(entry) : [];
    const events = (own ?? []).map(({ event, fields }) => ({
      event,
      fields: definedOnly({ ...commonFields(entry, agentType), transcript_path: file, ...turn, ...fields }),
      id: text(fields.tool_use_id) ?? text(entry.promptId) ?? text(entry.uuid),
      timestamp: text(entry.timestamp),
      file,
      line,
    }));
    yield { events, isDamaged: !value || !own, isMessage, line, end };
  }
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function definedOnly(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function readAgentType(transcript: string): string | undefined {
  const meta = readConfigFile(`${transcript.replace(/\.jsonl$/, '')}.meta.json`);
  return typeof meta === 'string' ? text(valueAt(tryParseJson(meta), 'agentType')) : undefined;
}

function commonFields(entry: JsonObject, agentType: string | undefined): JsonObject {
  const level = text(entry.effort);
  const agentId = text(entry.agentId);
  return {
    session_id: text(entry.sessionId),
    cwd: text(entry.cwd),
    model: text(valueAt(entry, 'message.model')),
    effort: level && { level },
    agent_id: agentId,
    agent_type: agentId && (agentType ?? text(entry.attributionAgent)),
  };
}

/** Undefined when the message is damaged. */
function eventsIn(entry: JsonObject): Pick<PastEvent, 'event' | 'fields'>[] | undefined {
  const content = valueAt(entry, 'message.content');
  if (typeof content !== 'string' && !Array.isArray(content)) return undefined;
  const blocks: JsonObject[] = Array.isArray(content) ? content.filter(isObject) : [{ type: 'text', text: content }];
  const ofType = (wanted: string): JsonObject[] => blocks.filter(({ type }) => type === wanted);

  if (entry.type === 'assistant') {
    const calls = ofType('tool_use');
    if (calls.some(({ name, input }) => typeof name !== 'string' || !isObject(input))) return undefined;
    return calls.map(({ id, name, input }) => ({
      event: 'PreToolUse',
      fields: { tool_name: name, tool_input: input, tool_use_id: id },
    }));
  }
  if (ofType('tool_result').length > 0 || NOT_FROM_THE_USER.some((flag) => entry[flag])) return [];
  const prompt = ofType('text')
    .flatMap((block) => text(block.text) ?? [])
    .join('\n');
  return prompt === '' || NOT_A_PROMPT.test(prompt) ? [] : [{ event: 'UserPromptSubmit', fields: { prompt } }];
}
