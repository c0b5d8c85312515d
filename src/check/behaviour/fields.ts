import { EVENT_NAMES, type EventName } from '../../protocol/events.js';
import { BASH_RESPONSE_FIELDS, inputFields, TYPED_TOOLS, toolInputFields } from '../../protocol/input-fields.js';
import { closestName } from '../../protocol/text.js';

/** Why a field is not there. */
export interface Absence {
  /** The part of the path that is wrong, and what it was looked for in. */
  field: string;
  owner: string;
  /** The fields that may have been meant, the likeliest first. */
  meant: string[];
  advice?: string;
  /** Another event or tool has it. */
  isElsewhere: boolean;
}

/** What other agents, older articles and guesses call a field. Case and underscores are left out. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  tool_response: /^(?:tool)?(?:result|output|response|useresult)$/,
  tool_input: /^(?:tool)?(?:input|args|arguments|params|parameters)$/,
  tool_name: /^(?:tool|name)$/,
  prompt: /^(?:user)?(?:prompt|message|input|text|content|query)(?:text)?$/,
  hook_event_name: /^(?:hook(?:event|type|name)|(?:hook)?event(?:name|type)?)$/,
  last_assistant_message: /^(?:(?:last|assistant|final)(?:message|response)|response|output|result)$/,
  transcript_path: /^(?:transcript(?:file)?|messages|conversation)$/,
  cwd: /^(?:working|project)dir(?:ectory)?$/,
  agent_type: /^(?:sub)?agent(?:name|type)?$/,
  notification_type: /^type$/,
  source: /^(?:matcher|trigger|type|sessiontype)$/,
  trigger: /^(?:matcher|compact(?:ion)?type)$/,
  error: /^(?:tool(?:error|response|result|output)|errormessage)$/,
  file_path: /^(?:file|path|filename|targetfile)$/,
  notebook_path: /^(?:file)?path$/,
  new_string: /^(?:(?:new)?(?:content|text)|newstr)$/,
  old_string: /^old(?:content|text|str)$/,
  content: /^(?:newstring|newcontent|filetext|text|contents)$/,
  command: /^(?:cmd|script)$/,
  subagent_type: /^(?:sub)?agent(?:name|type)?$/,
  stdout: /^(?:output|content|result|text)$/,
};

const fold = (name: string): string => name.toLowerCase().replaceAll('_', '');

function meantBy(name: string, known: readonly string[]): string[] {
  const slip = name.length > 5 ? closestName(name, known) : undefined;
  const isSlip = (field: string): boolean =>
    field === slip && fold(field).slice(-2) === fold(name).slice(-2) && Math.abs(field.length - name.length) < 2;
  return known.filter((field) => fold(field) === fold(name) || OTHER_NAMES[field]?.test(fold(name)) || isSlip(field));
}

const EXIT_CODE = /^(?:exit(?:code|status)|returncode|success|iserror)$/;
const ONLY_ON_SUCCESS =
  'PostToolUse fires only when the tool succeeded, and has no exit code. For failures, hook PostToolUseFailure and read error.';

/** `tools` are those whose calls get there. Undefined for a field that is there, or that may be. */
export function findAbsence(path: string, event: EventName, tools: readonly string[]): Absence | undefined {
  const [top = '', inner] = path.split('.');
  const typed = TYPED_TOOLS.filter((tool) => tools.includes(tool));
  const ofEvent = inputFields(event);
  const ofTools = [...new Set(typed.flatMap(toolInputFields))];
  const failureAdvice = (name: string): string | undefined =>
    event === 'PostToolUse' && EXIT_CODE.test(fold(name)) ? ONLY_ON_SUCCESS : undefined;

  if (!ofEvent.includes(top)) {
    const oneDeeper = ofEvent.includes('tool_input')
      ? [...ofTools.filter((field) => fold(field) === fold(top)).map((field) => `tool_input.${field}`)]
      : [];
    const ofResponse = event === 'PostToolUse' && BASH_RESPONSE_FIELDS.includes(top) ? [`tool_response.${top}`] : [];
    const events = EVENT_NAMES.filter((other) => inputFields(other).includes(top));
    const advice =
      failureAdvice(top) ?? (events.length > 0 ? `It comes with ${events.slice(0, 3).join(', ')}.` : undefined);
    return {
      field: top,
      owner: event,
      meant: [...oneDeeper, ...ofResponse, ...meantBy(top, ofEvent)],
      advice,
      isElsewhere: events.length > 0,
    };
  }
  const field = `${top}.${inner}`;
  // An MCP tool may answer `success`, but whoever asks for an exit code means Bash.
  if (top === 'tool_response' && tools.includes('Bash') && /code$/i.test(inner ?? '') && failureAdvice(inner ?? ''))
    return { field, owner: 'A call of Bash', meant: [], advice: ONLY_ON_SUCCESS, isElsewhere: false };
  if (inner === undefined || typed.length === 0 || tools.some((tool) => !typed.some((name) => name === tool)))
    return undefined;
  if (top === 'tool_input' && !ofTools.includes(inner)) {
    const others = TYPED_TOOLS.filter((tool) => toolInputFields(tool).includes(inner));
    const meant = [
      ...meantBy(inner, ofTools).map((name) => `${top}.${name}`),
      ...ofEvent.filter((name) => name === inner),
    ];
    const advice =
      others.length > 0 ? `It comes with ${others.join(', ')}: change the matcher, or the field.` : undefined;
    return { field, owner: `A call of ${typed.join(' or ')}`, meant, advice, isElsewhere: others.length > 0 };
  }
  // Only the response of Bash is known well enough to say what it lacks.
  if (top !== 'tool_response' || typed.join() !== 'Bash' || BASH_RESPONSE_FIELDS.includes(inner)) return undefined;
  const meant = meantBy(inner, BASH_RESPONSE_FIELDS).map((name) => `${top}.${name}`);
  return { field, owner: 'A call of Bash', meant, advice: failureAdvice(inner), isElsewhere: false };
}

/** Whether quotes and line breaks are ordinary in a field. */
export function isFreeText(field: string): boolean {
  return /^(?:tool_input\.(?:command|content|(?:new|old)_string|prompt|description)|tool_response\.std(?:out|err)|prompt|last_assistant_message|error)$/.test(
    field,
  );
}
