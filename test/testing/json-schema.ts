import { toJsonSchema } from '@valibot/to-json-schema';
import { fileSchema, scenarioSchema } from '../../src/testing/scenarios/format.js';

const inner = (key) => key.wrapped.pipe[0];
const expectation = inner(scenarioSchema.entries.expect);
const texts = inner(expectation.entries.model);
const NAMED = { texts, expectation, answer: inner(scenarioSchema.entries.answers).item };

/** The validator's shape as a JSON Schema. Its checks in code have no such form, and are left out. */
export const scenarioJsonSchema = {
  title: 'Hookwright scenarios',
  ...toJsonSchema(fileSchema, {
    target: 'draft-2020-12',
    definitions: NAMED,
    ignoreActions: ['check'],
    overrideSchema: ({ valibotSchema }) => (valibotSchema.type === 'custom' ? { type: 'object' } : undefined),
  }),
};
