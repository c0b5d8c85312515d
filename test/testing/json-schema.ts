import { fileSchema, scenarioSchema } from '../../src/testing/scenarios/format.js';

const inner = (key) => key.wrapped.pipe[0];
const expectation = inner(scenarioSchema.entries.expect);
const texts = inner(expectation.entries.model);
const NAMED = { texts, expectation, answer: inner(scenarioSchema.entries.answers).item };

const TYPES = {
  string: () => ({ type: 'string' }),
  boolean: () => ({ type: 'boolean' }),
  unknown: () => ({}),
  custom: () => ({ type: 'object' }),
  literal: ({ literal }) => ({ const: literal }),
  picklist: ({ options }) => ({ enum: options }),
  optional: ({ wrapped }) => convert(wrapped),
  nullable: ({ wrapped }) => ({ anyOf: [convert(wrapped), { type: 'null' }] }),
  union: ({ options }) => ({ anyOf: options.map(convert) }),
  array: ({ item }) => ({ type: 'array', items: convert(item) }),
  record: ({ value }) => ({ type: 'object', additionalProperties: convert(value) }),
  strict_object({ entries }) {
    const required = Object.keys(entries).filter((key) => entries[key].type !== 'optional');
    return {
      type: 'object',
      properties: Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, convert(entry)])),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    };
  },
  description: ({ description }) => ({ description }),
  min_length: ({ requirement }) => ({ minLength: requirement }),
  check: () => ({}),
};

function convert(schema) {
  const name = Object.keys(NAMED).find((key) => NAMED[key] === schema);
  if (name) return { $ref: `#/$defs/${name}` };
  return schema.pipe ? Object.assign({}, ...schema.pipe.map(convert)) : TYPES[schema.type](schema);
}

/** The validator's shape as a JSON Schema. */
export const scenarioJsonSchema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'Hookwright scenarios',
  ...convert(fileSchema),
  $defs: Object.fromEntries(Object.entries(NAMED).map(([name, schema]) => [name, TYPES[schema.type](schema)])),
};
