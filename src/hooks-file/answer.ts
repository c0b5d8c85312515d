import { checkInput, checkNesting, eventTooLarge } from '../protocol/check-input.js';
import { type Diagnostic, distinct, HookwrightError } from '../protocol/diagnostic.js';
import { toEventName } from '../protocol/events.js';
import type { ChainHandler, ChainRequest } from '../protocol/handlers.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject, tryParseJson } from '../protocol/json.js';
import { LIMITS } from '../protocol/limits.js';
import { writeReply } from '../protocol/write-reply.js';
import type { Declaration } from '../sdk/definition.js';
import { makePlan } from '../select/plan.js';

/** One version of a hooks file, ready to run. */
export interface Handlers extends Pick<ChainHandler, 'run'> {
  readonly declarations: readonly Declaration[];
}

/** The code that answers events, with what the user should know about it. */
export interface Current<Code extends Handlers = Handlers> {
  handlers: Code;
  notices: Diagnostic[];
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
  const context = { trusted: true, policy: {}, places: { projectDir, homeDir } };
  const ofSelection: Diagnostic[] = [];
  const select: ChainRequest['select'] = (hooks, rewritten) => {
    const plan = makePlan(hooks, rewritten, context);
    ofSelection.push(...plan.diagnostics);
    return plan.run.map(({ hook }) => hook);
  };
  const results = await handlers.run({ input, select, signal });
  const { stdout, stderr } = writeReply(input.hook_event_name, results, [...notices, ...distinct(ofSelection)]);
  if (stderr) console.error(stderr);
  return stdout;
}
