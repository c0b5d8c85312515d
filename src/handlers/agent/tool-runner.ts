import { type Diagnostic, describeError, diagnose } from '../../protocol/diagnostic.js';
import type { EventName } from '../../protocol/events.js';
import type { JsonObject } from '../../protocol/json.js';
import type { Outcome } from '../../protocol/outcome.js';
import { excerpt } from '../../protocol/text.js';
import { asText } from '../as-text.js';
import type { AgentScope, HookCall } from '../call.js';
import type { AgentTool, ModelToolCall, ModelToolResult } from '../options.js';
import { AGENT_LIMITS, clip } from './limits.js';

type ToolUse = { tool_name: string; tool_input: JsonObject; tool_use_id: string };
type Result = Omit<ModelToolResult, 'id'>;

const ALLOW_OR_DENY = [
  { key: 'allow', label: 'Allow' },
  { key: 'deny', label: 'Deny' },
];

/** Runs an agent hook's tool calls as a host must: between the session's own tool hooks. */
export class ToolRunner {
  /** A hook has told the agent to stop. */
  halted = false;
  /** What the hooks around the current call have to tell the model. */
  #feedback: string[] = [];

  constructor(
    private readonly call: HookCall,
    private readonly scope: AgentScope,
    private readonly tools: readonly AgentTool[],
    private readonly diagnostics: Diagnostic[],
  ) {}

  async use(toolCall: ModelToolCall): Promise<ModelToolResult> {
    this.#feedback = [];
    this.call.output.stdout += `${describeCall(toolCall.name, toolCall.input)}\n`;
    const { text, isError } = await this.#runIfPermitted(toolCall);
    return {
      id: toolCall.id,
      text: [clip(text, AGENT_LIMITS.resultCharacters), ...this.#feedback].join('\n\n'),
      isError,
    };
  }

  async #runIfPermitted({ id, name, input }: ModelToolCall): Promise<Result> {
    const tool = this.tools.find((candidate) => candidate.name === name);
    if (!tool) {
      const fix = 'A shell needs --allow-agent-shell (allowAgentShell); other tools come from the option agentTools.';
      this.#report(diagnose('warning', 'missing-tool', `The agent called ${name}, a tool that it lacks.`, fix));
      return { text: `There is no tool named ${name}.`, isError: true };
    }
    const proposed = { tool_name: name, tool_input: tool.prepare?.(input) ?? input, tool_use_id: id };
    const before = await this.#fire('PreToolUse', proposed);
    const use = { ...proposed, tool_input: before.updatedInput ?? proposed.tool_input };
    if (!before.blocked && (before.permission !== 'ask' || (await this.#userAllows(use)))) return this.#run(tool, use);

    const why = before.blocked ? 'a hook refused it' : "a hook asked for the user's approval, and none was given";
    this.#report(diagnose('info', 'tool-refused', `The agent's call of ${name} did not run: ${why}.`));
    return { text: `The call did not run: ${why}.`, isError: true };
  }

  async #userAllows({ tool_name, tool_input, tool_use_id }: ToolUse): Promise<boolean> {
    const { host, hook, signal } = this.call;
    const message = `An agent hook wants to call ${tool_name} ${asText(tool_input)}`;
    const question = { id: tool_use_id, message, options: ALLOW_OR_DENY, hook: hook.label };
    return (await host.ask?.(question, { signal })) === 'allow';
  }

  async #run(tool: AgentTool, use: ToolUse): Promise<Result> {
    const { signal, input } = this.call;
    signal.throwIfAborted();
    const began = performance.now();
    const finished = (): JsonObject => ({ ...use, duration_ms: Math.round(performance.now() - began) });
    let response: unknown;
    try {
      response = await tool.run(use.tool_input, { signal, cwd: input.cwd });
    } catch (error) {
      const text = describeError(error);
      await this.#fire('PostToolUseFailure', { ...finished(), error: text, is_interrupt: false });
      return { text, isError: true };
    }
    const after = await this.#fire('PostToolUse', { ...finished(), tool_response: response });
    return { text: asText(after.updatedToolOutput ?? response), isError: false };
  }

  /** Nobody else sees these outcomes, so what they hold for the user is reported with the agent hook. */
  async #fire(event: EventName, fields: JsonObject): Promise<Outcome> {
    const { session_id, transcript_path, cwd, permission_mode } = this.call.input;
    this.call.signal.throwIfAborted();
    const outcome = await this.scope.fire(event, { session_id, transcript_path, cwd, permission_mode, ...fields });
    this.halted ||= outcome.halted;
    this.#feedback.push(...outcome.toModel.map(({ text }) => text));
    for (const diagnostic of outcome.diagnostics) this.#report(diagnostic);
    for (const { text, hook } of outcome.toUser)
      this.#report(diagnose('info', 'agent-tool-message', `On the agent's own ${event}, ${hook} said: ${text}`));
    return outcome;
  }

  #report(diagnostic: Diagnostic): void {
    if (!this.diagnostics.some(({ message }) => message === diagnostic.message)) this.diagnostics.push(diagnostic);
  }
}

function describeCall(name: string, input: JsonObject): string {
  return `${name} ${excerpt(asText(input), 200)}`;
}
