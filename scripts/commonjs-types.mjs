// Keeps the emitted types that a public entry reaches, and copies them into a folder that TypeScript reads as CommonJS.
// Under `node16` a CommonJS file may not import the types of an ES module. The argument is dist/, or a copy of it.
import fs from 'node:fs';
import path from 'node:path';
import { libraryEntries } from './entries.mjs';

const [dist = 'dist'] = process.argv.slice(2);
const types = path.join(dist, 'types');
const copy = path.join(dist, 'types-cjs');

/** The shell parser has no types for CommonJS, so the copy must ask for those of its ES module. */
const FROM_ES_MODULE = /^(?:import|export) type .* from 'unbash'/gm;

const reached = new Set(libraryEntries.map((entry) => path.relative('src', entry.in).replace(/\.ts$/, '.d.ts')));
for (const file of reached) {
  const text = fs.readFileSync(path.join(types, file), 'utf8');
  for (const [, imported] of text.matchAll(/(?:from |import ?\(?)['"](\.[^'"]*)\.js['"]/g))
    reached.add(path.join(path.dirname(file), `${imported}.d.ts`));
}
for (const file of fs.readdirSync(types, { recursive: true })) {
  if (file.endsWith('.d.ts') && !reached.has(file)) fs.rmSync(path.join(types, file));
}

fs.rmSync(copy, { recursive: true, force: true });
for (const file of reached) {
  const text = fs.readFileSync(path.join(types, file), 'utf8');
  fs.mkdirSync(path.dirname(path.join(copy, file)), { recursive: true });
  fs.writeFileSync(path.join(copy, file), text.replace(FROM_ES_MODULE, "$& with { 'resolution-mode': 'import' }"));
}
fs.writeFileSync(path.join(copy, 'package.json'), '{ "type": "commonjs" }\n');
