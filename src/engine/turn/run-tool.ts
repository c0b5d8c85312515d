import { describeError, diagnose } from '../../protocol/diagnostic.js';
import type { JsonObject } from '../../protocol/json.js';
import { nestsDeeperThan } from '../../protocol/json.js';
import { LIMITS } from '../../protocol/limits.js';
import { afterInterrupt, type Channel, type TurnOptions } from './channel.js';
import type { Permissions } from './host.js';
import { permit } from './permit.js';
import { type Ending, type ToolResult, ToolRun } from './tool-run.js';
import { outputAsText } from './wording.js';

/** `rules` and `approve` replace the session's for this call. */
export interface ToolRequest<Input extends object = JsonObject> extends TurnOptions, Permissions {
  name: string;
  input: Input;
  /** The model's id for the call. Default: a new one. */
  id?: string;
  /** Runs the tool on the input as hooks left it. It fails by throwing. */
  execute(input: Input): unknown;
  /** Picks out what a framework throws to steer itself. That is no failure of the tool, and is thrown on. */
  isControlFlow?(error: unknown): boolean;
}

const RESULT_UNCHECKED: Ending = { status: 'failed', text: 'The tool ran, but its result could not be checked.' };

export async function runTool(channel: Channel, request: ToolRequest): Promise<ToolResult> {
  const { name, input, id = `toolu_${crypto.randomUUID()}` } = request;
  const run = new ToolRun(channel, { name, input, id }, request);
  let isPermitted = false;
  try {
    const refusal = await permit(run);
    isPermitted = !refusal;
    return run.result(refusal ?? (await execute(run, request)));
  } catch (error) {
    if (request.isControlFlow?.(error)) throw error;
    return run.result(hostFailed(run, error, isPermitted));
  }
}

/** A model or a hook can give rules and mappings a value that they choke on. That fails the call, not the host. */
function hostFailed({ channel, call }: ToolRun, error: unknown, hasRun: boolean): Ending {
  const message = `A callback of the host failed on a call of ${call.name} (${describeError(error)}).`;
  const fix = 'Let "rules", "approve" and tool mappings take whatever a model or a hook may send.';
  channel.notices.diagnostic(diagnose('error', 'host-callback-failed', message, fix));
  return hasRun
    ? { ...RESULT_UNCHECKED, error }
    : { status: 'denied', text: 'The call was refused, because it could not be checked.', error };
}

async function execute(run: ToolRun, request: ToolRequest): Promise<Ending> {
  const startedAt = Date.now();
  let output: unknown;
  try {
    // A host that looks its tools up by name finds none when the model invents one.
    if (!request.execute) throw new Error(`There is no tool named ${request.name}.`);
    output = await request.execute(run.call.input);
  } catch (error) {
    if (request.isControlFlow?.(error)) throw error;
    return reportFailure(run, error, Date.now() - startedAt);
  }
  return reportSuccess(run, output, Date.now() - startedAt);
}

async function reportSuccess(run: ToolRun, output: unknown, duration_ms: number): Promise<Ending> {
  const tool_response = run.view.outputToHooks(output) ?? null;
  const after = await run.fire('PostToolUse', { tool_response, duration_ms });
  // A hook that was cut short may have been about to take a secret out of the output.
  const { isClosed, view } = run.channel.runtime;
  const isCutShort = after
    ? after.aborted && after.hooks.some(({ status }) => status === 'cancelled')
    : isClosed && view.index.all('PostToolUse').length > 0;
  if (isCutShort)
    return { status: 'aborted', text: 'The tool ran, but the call was interrupted before hooks had seen its result.' };
  // Hooks in code are started on an output that holds itself, and then fail on it.
  const hasFailed = after?.hooks.some(({ status }) => status === 'failed');
  const isUnseen = !after || (hasFailed && nestsDeeperThan(tool_response, LIMITS.nesting));
  if (isUnseen && run.channel.isGuarded('PostToolUse', run.toolFields, run.options)) return RESULT_UNCHECKED;
  if (after?.updatedToolOutput === undefined) return { status: 'ok', text: outputAsText(output), output };
  const replacement = run.view.outputFromHooks(after.updatedToolOutput);
  return { status: 'ok', text: outputAsText(replacement), output: replacement, outputReplaced: true };
}

async function reportFailure(run: ToolRun, error: unknown, duration_ms: number): Promise<Ending> {
  const text = describeError(error);
  const is_interrupt = run.options.signal?.aborted ?? false;
  const options = is_interrupt ? afterInterrupt(run.options) : run.options;
  await run.fire('PostToolUseFailure', { error: text, is_interrupt, duration_ms }, options);
  return { status: is_interrupt ? 'aborted' : 'failed', text, error };
}
