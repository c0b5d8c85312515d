// The public entries, as `exports` in package.json names them, and the CommonJS form of each.
import fs from 'node:fs';

const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const exported = Object.entries(manifest.exports).filter(([, entry]) => entry.types);
const nameOf = (entry) => entry.default.slice('./dist/'.length, -'.js'.length);

/** An entry's source lies where its types do. */
export const libraryEntries = exported.map(([, entry]) => ({
  in: entry.types.replace('./dist/types/', 'src/').replace('.d.ts', '.ts'),
  out: nameOf(entry),
}));

/**
 * Node can `require` an ES module, so each CommonJS entry only passes its module on, and both forms share one engine.
 * An entry that is new in package.json gets its `require` condition here.
 */
export function writeCommonJsEntries() {
  for (const [subpath, entry] of exported) {
    const name = nameOf(entry);
    const types = entry.types.replace('./dist/types/', './types-cjs/').replace('.d.ts', '.js');
    fs.writeFileSync(`dist/${name}.cjs`, `module.exports = require('./${name}.js');\n`);
    fs.writeFileSync(`dist/${name}.d.cts`, `export * from '${types}';\n`);
    manifest.exports[subpath] = { require: { types: `./dist/${name}.d.cts`, default: `./dist/${name}.cjs` }, ...entry };
  }
  if (exported.some(([, entry]) => !entry.require))
    fs.writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
}
