import * as v from 'valibot';
import { isObject, type JsonObject } from './json.js';
import { excerpt } from './text.js';

export const jsonObject = v.custom<JsonObject>(isObject, 'must be an object');
export const optionalText = v.optional(v.string());
export const optionalFlag = v.optional(v.boolean());
export const optionalTexts = v.optional(v.array(v.string()));
export const optionValue = v.union(
  [v.string(), v.number(), v.boolean(), v.array(v.string())],
  'must be a string, a number, true, false or a list of strings',
);

/** Unlike `v.record`, it refuses an array. */
export function mapOf(value: v.GenericSchema, key: v.GenericSchema<string> = v.string()): v.GenericSchema<JsonObject> {
  return v.pipe(jsonObject, v.record(key, value));
}

export interface SchemaProblem {
  path: (string | number)[];
  missing: boolean;
  /** Reads on from the field's name: "is missing", "must be a string, not 5". */
  complaint: string;
}

const TYPE_NAMES = new Map([
  ['string', 'a string'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['Array', 'an array'],
  ['Object', 'an object'],
]);

/** Restates a schema's first complaint in plain words. */
export function firstProblem([issue]: [v.BaseIssue<unknown>, ...v.BaseIssue<unknown>[]]): SchemaProblem {
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)));
  if (issue.input === undefined) return { path, missing: true, complaint: 'is missing' };
  const expected = issue.expected ?? '';
  const wanted = TYPE_NAMES.get(expected) ?? expected.replace(/^\(|\)$/g, '').replaceAll(' | ', ' or ');
  const demand = issue.message.startsWith('must') ? issue.message : `must be ${wanted}`;
  return {
    path,
    missing: false,
    complaint: `${demand}, not ${TYPE_NAMES.get(issue.received) ?? excerpt(issue.received, 40)}`,
  };
}
