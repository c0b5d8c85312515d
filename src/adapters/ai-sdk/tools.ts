import { asSchema, type ToolSet } from 'ai';
import type { Session } from '../../engine/session.js';
import type { ToolResult } from '../../engine/tool/tool-run.js';
import type { JsonObject } from '../../protocol/json.js';

type Tool = ToolSet[string];
type Execute = NonNullable<Tool['execute']>;
type ToModelOutput = NonNullable<Tool['toModelOutput']>;
type Rendered = Parameters<ToModelOutput>[0];
type ModelOutput = Awaited<ReturnType<ToModelOutput>>;

/** The model is given exactly the message: `ai` 6 reads it, and `ai` 7 calls `toString`. */
class ToolCallError extends Error {
  override readonly name = 'ToolCallError';

  override toString(): string {
    return this.message;
  }
}

/** Sends the calls of a conversation's tools through its hooks, and keeps their results until the batch is taken. */
export class HookedTools {
  #batch: Promise<ToolResult>[] = [];
  readonly #results = new Map<string, ToolResult>();
  readonly #reported = new Set<string>();

  constructor(private readonly session: Session) {}

  wrap(tools: ToolSet): ToolSet {
    this.#results.clear();
    return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, this.#wrapOne(name, tool)]));
  }

  /** The results since the batch was last taken, in the order of the calls. */
  peekBatch(): Promise<ToolResult[]> {
    return Promise.all(this.#batch);
  }

  takeBatch(): Promise<ToolResult[]> {
    const batch = this.peekBatch();
    this.#batch = [];
    return batch;
  }

  #wrapOne(name: string, tool: Tool): Tool {
    if (!tool.execute) {
      this.#reportUnseen(name);
      return tool;
    }
    const execute: Execute = async (given, options) => {
      const running = this.session.runTool<JsonObject>({
        name,
        input: given,
        id: options.toolCallId,
        signal: options.abortSignal,
        messages: options.messages,
        async execute(input) {
          if (input !== given) await checkRewrite(tool, input);
          return lastValue(await tool.execute?.(input as never, options));
        },
      });
      this.#batch.push(running);
      const result = await running;
      this.#results.set(result.id, result);
      if (!result.isError) return result.output;
      const { error, text } = result;
      throw error instanceof Error && error.message === text ? error : new ToolCallError(text, { cause: error });
    };
    const toModelOutput = (options: Rendered): Promise<ModelOutput> =>
      tell(tool, options, this.#results.get(options.toolCallId));
    return { ...tool, execute, toModelOutput } as Tool;
  }

  #reportUnseen(name: string): void {
    if (this.#reported.has(name) || !(this.session.hasHooks('PreToolUse') || this.session.hasHooks('PostToolUse')))
      return;
    this.#reported.add(name);
    this.session.report({
      severity: 'warning',
      rule: 'tool-not-hooked',
      message: `Hooks do not see the calls of ${name}, because it has no "execute".`,
      fix: 'Give it one, or run its calls with session.runTool.',
    });
  }
}

/** The SDK has checked the model's input, and knows nothing of a hook's. */
async function checkRewrite(tool: Tool, input: JsonObject): Promise<void> {
  const checked = await asSchema<unknown>(tool.inputSchema).validate?.(input);
  if (checked?.success === false)
    throw new Error(`A hook rewrote the input, and made it invalid: ${checked.error.message}`);
}

/** Earlier values of a tool that streams are not passed on, since no PostToolUse hook has seen them. */
async function lastValue(output: unknown): Promise<unknown> {
  if (!(output instanceof Object && Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (const value of output as AsyncIterable<unknown>) last = value;
  return last;
}

/** The tool's output keeps its type for the host. What hooks add goes to the model alone. */
async function tell(tool: Tool, options: Rendered, result?: ToolResult): Promise<ModelOutput> {
  // The tool's own rendering cannot be trusted with a shape that a hook chose.
  if (result?.outputReplaced) return { type: 'text', value: result.text };
  const { output } = options;
  const own: ModelOutput =
    (await tool.toModelOutput?.(options as never)) ??
    (typeof output === 'string' ? { type: 'text', value: output } : { type: 'json', value: output ?? null });
  if (!result?.context) return own;
  if (own.type === 'content') return { ...own, value: [...own.value, { type: 'text', text: result.context }] };
  const value = 'value' in own ? own.value : own.reason;
  const text = `${typeof value === 'string' ? value : JSON.stringify(value)}\n\n${result.context}`;
  return { type: own.type === 'text' || own.type === 'json' ? 'text' : 'error-text', value: text };
}
