// Writes the schemas of inputs, outcomes and `rpc` from the source's types: node scripts/schemas.mjs [--check]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { readTypes, SchemaWriter } from './schemas/from-types.mjs';

const inRepo = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { checker, membersOf } = readTypes(inRepo('scripts/schemas/types.ts'), inRepo('tsconfig.json'));

function describeInputs(writer) {
  const common = writer.refer('CommonInput');
  const { properties: commonFields } = writer.definitions.CommonInput;
  const oneOf = membersOf('Inputs').map(([event, type]) => {
    const { properties, ...rest } = writer.schemaOf(type);
    const own = Object.entries(properties).filter(([name, field]) => !isDeepStrictEqual(field, commonFields[name]));
    writer.definitions[event] = { ...common, ...rest, properties: Object.fromEntries(own) };
    return { $ref: `#/$defs/${event}`, properties: { hook_event_name: { const: event } } };
  });
  return { type: 'object', required: ['hook_event_name'], oneOf };
}

function describeRpc(writer) {
  for (const group of ['Methods', 'Questions', 'Notifications']) {
    for (const [method, type] of membersOf(group)) {
      for (const [part, schema] of Object.entries(writer.schemaOf(type).properties))
        writer.definitions[`${method.replace('$/', '')}.${part}`] ??= schema;
    }
  }
  writer.refer('Error');
  return {};
}

const FILES = {
  input: ["An event's input. Under $defs, each event's name has what `fire` takes for it.", describeInputs],
  outcome: ['What the hooks of an event decided.', (writer) => writer.refer('Outcome')],
  rpc: ['Under $defs, METHOD.params and METHOD.result describe each message of `hookwright rpc`.', describeRpc],
};

for (const [name, [description, describe]] of Object.entries(FILES)) {
  const file = inRepo(`schemas/${name}.schema.json`);
  const writer = new SchemaWriter(checker, membersOf('Named'));
  const root = describe(writer);
  const $schema = 'https://json-schema.org/draft/2020-12/schema';
  const schema = { $schema, title: `Hookwright ${name}`, description, ...root, $defs: writer.definitions };
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(file, JSON.stringify(schema));
    execFileSync(inRepo('node_modules/.bin/biome'), ['format', '--write', file], { cwd: inRepo('') });
  } else if (!isDeepStrictEqual(JSON.parse(fs.readFileSync(file, 'utf8')), schema))
    throw new Error(`schemas/${name}.schema.json is out of date. Run node scripts/schemas.mjs.`);
}
