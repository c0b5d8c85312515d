import { createReadStream, fstatSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import type { Command } from 'commander';
import { positionsIn } from '../config/document.js';
import { checkInput, checkNesting, eventTooLarge } from '../protocol/check-input.js';
import { describeError, HookwrightError } from '../protocol/diagnostic.js';
import { type EventName, toEventName } from '../protocol/events.js';
import { isObject, type JsonObject, tryParseJson } from '../protocol/json.js';
import { LIMITS } from '../protocol/limits.js';
import { makePathAbsolute } from '../protocol/tool-call.js';
import {
  agentFields,
  checkPlacement,
  type EventInput,
  eventInAgent,
  sampleInput,
  setToolCall,
} from '../testing/trial-input.js';
import { collect, projectDirOf, type SessionFlags } from './flags.js';

export interface InputFlags extends SessionFlags {
  input?: string;
  bash?: string;
  tool?: string;
  set?: string[];
}

const WAITING_HINT_MS = 2000;

export function addInputFlags(command: Command): Command {
  return command
    .argument('[event]', 'the event; default: hook_event_name of the input, or PreToolUse with --bash or --tool')
    .option('--input <file>', 'read the input from a JSON file (- for stdin)')
    .option('--bash <command>', 'a call of the Bash tool with this command')
    .option('--tool <name>', 'a call of this tool, with a sample input')
    .option('--set <path=value>', 'set a field, such as tool_input.file_path=.env; repeatable', collect);
}

/** The input comes from a file, from flags over a sample, or from stdin, in that order. */
export async function readEventInput(name: string | undefined, flags: InputFlags): Promise<EventInput> {
  const named = name === undefined ? undefined : toEventName(name);
  const tool = flags.bash === undefined ? flags.tool : (flags.tool ?? 'Bash');
  const source = flags.input ?? (tool === undefined && !flags.set && !process.stdin.isTTY ? '-' : undefined);
  if (source === undefined && flags.bash === undefined) noteUnreadStdin();
  const given = source === undefined ? undefined : await readJson(source);
  const event = eventInAgent(chooseEvent(named, given?.hook_event_name, tool !== undefined), flags.agent);
  const projectDir = projectDirOf(flags);
  const fields = given ?? sampleInput(event, projectDir, tool);

  const problem = tool !== undefined && setToolCall({ event, fields }, tool, flags.bash, '--');
  if (problem) throw new HookwrightError('usage', problem, 'Use --set to change the fields.');
  for (const assignment of flags.set ?? []) assign(fields, assignment);
  if (!given) checkPlacement(fields, sampleInput(event, projectDir, tool).tool_input);
  if (flags.set) makePathAbsolute(fields, (path) => resolve(projectDir, path));
  if (flags.agent) {
    const { agent_id, agent_type } = agentFields(flags);
    Object.assign(fields, { agent_id: fields.agent_id ?? agent_id, agent_type: given?.agent_type ?? agent_type });
  }
  checkInput(event, fields);
  checkNesting(fields);
  return { event, fields };
}

/** Reading it would hang wherever a pipe is merely left open. */
function noteUnreadStdin(): void {
  const stdin = fstatSync(0);
  if (stdin.isFIFO() || stdin.isFile())
    process.stderr.write('With --tool or --set the input is a sample. To read stdin instead, add --input -.\n');
}

function chooseEvent(named: EventName | undefined, inInput: unknown, isToolCall: boolean): EventName {
  if (named && inInput !== undefined && inInput !== named) {
    const message = `The input is for ${JSON.stringify(inInput)}, not ${named}.`;
    throw new HookwrightError('invalid-input', message, 'Leave the event out, or correct "hook_event_name".');
  }
  const name = named ?? inInput ?? (isToolCall ? 'PreToolUse' : undefined);
  if (name !== undefined) return toEventName(name);
  const fix = 'Name one, as in `hookwright run Stop`, or give "hook_event_name" in the input.';
  throw new HookwrightError('usage', 'No event is named.', fix);
}

export async function readJson(source: string): Promise<JsonObject | undefined> {
  const file = source === '-' ? '<stdin>' : source;
  const hint = setTimeout(
    () => process.stderr.write(`Waiting for the event's JSON on ${file}. To use a sample instead, add </dev/null.\n`),
    WAITING_HINT_MS,
  );
  const text = await readBounded(source === '-' ? process.stdin : createReadStream(source)).finally(() =>
    clearTimeout(hint),
  );
  if (source === '-' && text.trim() === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(describeError(error))?.[1] ?? 0);
    throw new HookwrightError(
      'invalid-input',
      `The input is not JSON (${describeError(error).replace(/\s+/g, ' ')}).`,
      'Pass one JSON object, in UTF-8.',
      positionsIn(file, text)(offset),
    );
  }
  if (isObject(value)) return value;
  throw new HookwrightError(
    'invalid-input',
    'The input is not a JSON object.',
    'Pass the fields of the event in { }.',
    { file },
  );
}

async function readBounded(stream: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.eventBytes) throw eventTooLarge();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** The value is JSON where it can be read as JSON, unless it replaces a text. */
function assign(fields: JsonObject, assignment: string): void {
  const [, path, text = ''] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  const keys = path?.split('.') ?? [];
  const last = keys.pop();
  if (!last || [...keys, last].includes('__proto__')) {
    throw new HookwrightError(
      'usage',
      `--set ${assignment} does not name a field and a value.`,
      'Write it as --set tool_input.command=ls.',
    );
  }
  let parent = fields;
  for (const key of keys) {
    if (!Object.hasOwn(parent, key) || typeof parent[key] !== 'object' || parent[key] === null) parent[key] = {};
    parent = parent[key] as JsonObject;
  }
  const parsed = typeof parent[last] === 'string' ? undefined : tryParseJson(text);
  parent[last] = parsed === undefined ? text : parsed;
}
