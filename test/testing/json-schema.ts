import { toJsonSchema } from '@valibot/to-json-schema';
import { fileSchema, scenarioSchema } from '../../src/testing/scenarios/format.js';

const inner = (key) => key.wrapped.pipe[0];
const expectation = inner(scenarioSchema.entries.expect);
const texts = inner(expectation.entries.model);
const NAMED = { texts, expectation, answer: inner(scenarioSchema.entries.answers).item };

/** The validator's shape as a JSON Schema. Its checks in code have no such form, and are left out. */
export const scenarioJsonSchema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'Hookwright scenarios',
  ...toJsonSchema(fileSchema, {
    target: 'draft-2020-12',
    definitions: NAMED,
    ignoreActions: ['check'],
    overrideSchema({ valibotSchema, jsonSchema: { description } }) {
      // A schema with a description is a copy, which the converter would spell out at every use.
      const name = Object.keys(NAMED).find((key) => valibotSchema.wrapped?.pipe?.[0] === NAMED[key]);
      if (name) return { $ref: `#/$defs/${name}`, description };
      return valibotSchema.type === 'custom' ? { type: 'object', description } : undefined;
    },
  }),
};
