import { resolve } from 'node:path';
import * as v from 'valibot';
import type { JsonObject } from '../../protocol/json.js';
import { firstProblem } from '../../protocol/schema.js';
import { toolFacts } from '../../protocol/tools.js';
import type { AgentTool } from '../options.js';

/** One field of a tool's input: how it is checked, and how it is described to the model. */
interface Field<Value> {
  check: v.GenericSchema<Value>;
  json: JsonObject;
  isOptional?: boolean;
}

export const field = {
  text: (description: string): Field<string> => ({ check: v.string(), json: { type: 'string', description } }),
  flag: (description: string): Field<boolean> => ({ check: v.boolean(), json: { type: 'boolean', description } }),
  count: (description: string): Field<number> => ({
    check: v.pipe(v.number(), v.integer('must be a whole number'), v.minValue(0, 'must be 0 or more')),
    json: { type: 'integer', description },
  }),
  oneOf: <Option extends string>(options: Option[], description: string): Field<Option> => ({
    check: v.picklist(options),
    json: { type: 'string', enum: options, description },
  }),
  optional: <Value>({ check, json }: Field<Value>): Field<Value | undefined> => ({
    check: v.optional(check),
    json,
    isOptional: true,
  }),
};

interface ToolDefinition<Input> {
  name: string;
  description: string;
  /** What a relative path in the input starts from. */
  cwd: string;
  fields: { [Name in keyof Input]: Field<Input[Name]> };
  run(input: Input, signal: AbortSignal): Promise<unknown>;
}

/** A built-in tool. Hooks see its path as an absolute one, as they do for the agent's tool of the same name. */
export function defineTool<Input>({ name, description, cwd, fields, run }: ToolDefinition<Input>): AgentTool {
  const entries = Object.entries<Field<unknown>>(fields);
  const schema = v.object(Object.fromEntries(entries.map(([key, { check }]) => [key, check])));
  const subject = toolFacts(name)?.subject;
  return {
    name,
    description,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(entries.map(([key, { json }]) => [key, json])),
      required: entries.filter(([, { isOptional }]) => !isOptional).map(([key]) => key),
    },
    prepare(input) {
      if (subject?.kind !== 'path') return input;
      const path = input[subject.field];
      return typeof path === 'string' ? { ...input, [subject.field]: resolve(cwd, path) } : input;
    },
    run(input, { signal }) {
      const parsed = v.safeParse(schema, input);
      if (parsed.success) return run(parsed.output as Input, signal);
      const { path, complaint } = firstProblem(parsed.issues);
      throw new Error(`"${path.join('.')}" ${complaint}.`);
    },
  };
}
