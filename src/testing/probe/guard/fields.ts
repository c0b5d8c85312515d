// Which of the fields that a hook reads can be in its event, though the ordinary one lacks them or holds no free text there.
import { isObject, type JsonObject } from '../../../protocol/json.js';
import { kindOfField } from '../slots.js';

const words = (text: string): string[] => text.split(/\s+/);

/** The probe leaves these alone: they name real things, or say which event it is. */
const FIXED =
  words(`hook_event_name session_id transcript_path agent_transcript_path cwd prompt_id tool_name tool_use_id
  tool_input tool_response tool_calls stop_hook_active`);
const IN_ANY_EVENT = words('permission_mode model effort agent_id agent_type');
const IN_SOME_EVENTS = words(
  'teammate_name team_name command_source permission_suggestions url elicitation_id requested_schema',
);

/** The tools whose every field is known, with those that a sample lacks. Any other may have any field. */
const OPTIONAL_IN_TOOL: Record<string, { tool_input: string[]; tool_response?: string[] }> = {
  Bash: {
    tool_input: words('timeout run_in_background dangerouslyDisableSandbox'),
    tool_response: words('isImage noOutputExpected returnCodeInterpretation backgroundTaskId persistedOutputPath'),
  },
  Read: { tool_input: words('offset limit pages') },
  Write: { tool_input: [] },
  Edit: { tool_input: ['replace_all'] },
  WebFetch: { tool_input: [] },
};

export function isFieldName(name: string): boolean {
  return FIXED.includes(name) || IN_ANY_EVENT.includes(name) || kindOfField(name) !== undefined;
}

export interface FieldsRead {
  /** It can be in the event, and is none of the ordinary event's free texts. */
  other: string[][];
  /** It is never in the event. */
  absent: string[][];
}

/** `source` is searched too, since the path of a field is not always written in one piece. */
export function sortFields(read: readonly string[][], source: string, base: JsonObject): FieldsRead {
  const optional = OPTIONAL_IN_TOOL[String(base.tool_name)];
  const known = [
    ...[...IN_ANY_EVENT, ...Object.keys(base)].map((key) => [key]),
    ...(optional?.tool_input ?? []).map((key) => ['tool_input', key]),
  ];
  const named = known.filter((path) => new RegExp(`\\b${path.at(-1)}\\b`).test(source));
  const isPart = (key: string): key is 'tool_input' | 'tool_response' => /^tool_(?:input|response)$/.test(key);
  // A key that stands alone may be looked up in the tool's input, which the code has put into a variable.
  const loose =
    isObject(base.tool_input) && !optional ? read.filter(([key = '', inner]) => !inner && !isFieldOf(base, key)) : [];
  const paths = [...named, ...read, ...loose.map((path) => ['tool_input', ...path])];

  const sorted: FieldsRead = { other: [], absent: [] };
  for (const path of new Map(paths.map((each) => [each.join('.'), each])).values()) {
    const [key = '', inner] = path;
    const part = base[key];
    if (isPart(key) && isObject(part) && inner !== undefined) {
      if (typeof part[inner] === 'string' && kindOfField(inner)) continue;
      const exists = inner in part || (optional?.[key]?.includes(inner) ?? true);
      sorted[exists ? 'other' : 'absent'].push(path);
    } else if (!isFieldOf(base, key) && !IN_SOME_EVENTS.includes(key)) sorted.absent.push(path);
    else if (!FIXED.includes(key) && !kindOfField(key)) sorted.other.push(path);
  }
  return sorted;
}

/** Every event has the first few of the fixed fields, which the engine fills in. */
function isFieldOf(base: JsonObject, key: string): boolean {
  return key in base || IN_ANY_EVENT.includes(key) || /^(?:hook_event_name|session_id|transcript_path)$/.test(key);
}
