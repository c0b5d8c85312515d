import { checkInput, checkNesting, eventTooLarge } from '../protocol/check-input.js';
import { type Diagnostic, HookwrightError } from '../protocol/diagnostic.js';
import { toEventName } from '../protocol/events.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject, tryParseJson } from '../protocol/json.js';
import { LIMITS } from '../protocol/limits.js';
import { type Chain, runChain } from '../sdk/chain.js';
import type { Declaration } from '../sdk/definition.js';
import { writeReply } from './write-reply.js';

/** The code that answers events, with what the user should know about it. */
export interface Current {
  handlers: Chain & { readonly declarations: readonly Declaration[] };
  notices: readonly Diagnostic[];
}

export function parseEvent(bytes: Buffer, projectDir: string): AnyInput {
  if (bytes.length > LIMITS.eventBytes) throw eventTooLarge();
  const fields = tryParseJson(bytes.toString().trim());
  if (!isObject(fields))
    throw new HookwrightError('invalid-input', 'The event is not a JSON object.', 'Try it with `hookwright run`.');
  checkInput(toEventName(fields.hook_event_name), fields);
  checkNesting(fields);
  return { cwd: projectDir, ...fields } as AnyInput;
}

let homeDir: string | undefined;

/** Runs an event's handlers for the agent, and gives the text of the reply. */
export async function answerEvent(
  { handlers, notices }: Current,
  input: AnyInput,
  projectDir: string,
  signal?: AbortSignal,
): Promise<string> {
  homeDir ??= process.env.HOME || process.getBuiltinModule('node:os').homedir();
  const links = await runChain(handlers, input, { projectDir, homeDir }, signal);
  return writeReply(links, input, notices);
}
