import type { EventName } from '../../protocol/events.js';
import type { FireInput } from '../../protocol/inputs.js';
import type { JsonObject } from '../../protocol/json.js';
import type { Outcome } from '../../protocol/outcome.js';
import { paragraphs } from '../../protocol/text.js';
import type { Channel, TurnOptions } from './channel.js';
import type { Permissions, ToolCall } from './host.js';
import type { ToolView } from './mapping.js';
import { contextOf } from './wording.js';

/** The tool ran for `ok` and `failed`, and never for `denied` and `deferred`. */
export type ToolStatus = 'ok' | 'failed' | 'denied' | 'deferred' | 'aborted';

/** The call, with its input as hooks left it, and what came of it. */
export interface ToolResult<Input extends object = JsonObject> extends ToolCall<Input> {
  status: ToolStatus;
  /** All that the model is to be told: the output, error or refusal, then `context`. */
  text: string;
  isError: boolean;
  /** What hooks add to the result. Empty when they add nothing. */
  context: string;
  /** What the tool returned, or what a hook put in its place. */
  output?: unknown;
  outputReplaced?: boolean;
  /** What the tool threw, or else a callback of the host. */
  error?: unknown;
  /** The agent must stop once this result is in the conversation. */
  halted: boolean;
  /** One for each event that was fired. */
  outcomes: Outcome[];
}

/** How a call ends, before what hooks add to it. */
export interface Ending extends Pick<ToolResult, 'status' | 'text' | 'output' | 'outputReplaced' | 'error'> {
  /** The outcome whose words `text` has already. */
  quoted?: Pick<Outcome, 'toModel'>;
}

/** One tool call on its way through the hooks. */
export class ToolRun {
  readonly view: ToolView;
  readonly #outcomes: Outcome[] = [];

  constructor(
    readonly channel: Channel,
    public call: ToolCall,
    readonly options: TurnOptions & Permissions,
  ) {
    this.view = channel.view(call.name);
  }

  /** The call as hooks see it. */
  get toolFields(): JsonObject {
    const { view, call } = this;
    return { tool_name: view.name, tool_input: view.inputToHooks(call.input), tool_use_id: call.id };
  }

  async fire<E extends EventName>(
    event: E,
    fields: JsonObject = {},
    options: TurnOptions = this.options,
  ): Promise<Outcome<E> | undefined> {
    const outcome = await this.channel.fire(event, { ...this.toolFields, ...fields } as FireInput<E>, options);
    if (outcome) this.#outcomes.push(outcome);
    return outcome;
  }

  rewrite(updatedInput: JsonObject): void {
    this.call = { ...this.call, input: this.view.inputFromHooks(updatedInput, this.call.input) };
  }

  result({ quoted, ...ending }: Ending): ToolResult {
    const outcomes = this.#outcomes;
    const context = contextOf(outcomes.filter((outcome) => outcome !== quoted));
    return {
      ...this.call,
      ...ending,
      text: paragraphs([ending.text, context]),
      isError: ending.status !== 'ok',
      context,
      halted: outcomes.some(({ halted }) => halted),
      outcomes,
    };
  }
}
