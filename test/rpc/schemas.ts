import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { REPO } from '../support/sandbox.js';

const ajv = new Ajv2020({ strictTypes: false });

export const readSchema = (name, reviver?) =>
  JSON.parse(fs.readFileSync(`${REPO}/schemas/${name}.schema.json`, 'utf8'), reviver);

/** The published schemas let later releases add fields. Here a field that they do not name is a fault. */
const closed = (_, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;

ajv.addSchema(readSchema('input'), 'input');
ajv.addSchema(readSchema('outcome', closed), 'outcome');
ajv.addSchema(readSchema('rpc', closed), 'rpc');

/** What the schema of a file, or one under its `$defs`, finds wrong with a value. */
export function faults(file, definition, value) {
  const validate = ajv.getSchema(definition ? `${file}#/$defs/${definition.replace('$/', '')}` : file);
  return validate(value) ? [] : [{ definition, errors: validate.errors, value }];
}
