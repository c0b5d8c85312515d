import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isBuiltin, SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { BuildFailure, Loader, Plugin } from 'esbuild';
import { readConfigFile } from '../config/files.js';
import { HookwrightError, toError } from '../protocol/diagnostic.js';
import type { Compiled } from './evaluate.js';
import { pathsBehindImport } from './import-paths.js';
import { OWN_MODULES } from './own-modules.js';
import { type Stamps, stampOf } from './stamps.js';

/** Bundles a hooks file with the files that it imports. Nothing in them runs. */
export async function compileHooksFile(file: string): Promise<Compiled> {
  const content = readConfigFile(file);
  if (typeof content === 'object') throw toError(content);
  if (content === undefined) {
    const fix =
      'Name the project with --project, start one with `hookwright init`, or remove its wiring with `hookwright uninstall`.';
    throw new HookwrightError('no-hooks-file', 'There is no hooks file.', fix, { file });
  }
  const { build, stop } = await import('esbuild');
  const stamps: Stamps = { [file]: stampOf(file) };
  const folder = dirname(file);
  const aliases: Import[] = [];
  // An entry without exports leaves a module that is also valid as the body of an async function.
  const contents = `import * as file from ${JSON.stringify(file)}; __loaded(file);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    absWorkingDir: folder,
    outfile: 'hooks.js',
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    supported: { 'dynamic-import': false, hashbang: false },
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
    plugins: [stampImports(stamps), leavePackages(stamps, aliases), readSources(stamps)],
  }).catch(async (error: Partial<BuildFailure>) => {
    // Once its own process has died, esbuild fails every build until it is told to start another.
    if (!error.errors) await stop();
    throw explainFailure(error, file);
  });
  if (aliases.length > 0) await stampLinksBehind(aliases, stamps);
  const output = (suffix: string): string => outputFiles.find(({ path }) => path.endsWith(suffix))?.text ?? '';
  const code = output('.js');
  return { file, code, stamps, hasImportStamps: true, origins: originsOf(code, output('.map'), folder) };
}

interface Import {
  path: string;
  resolveDir: string;
}

/** Only esbuild knows where an alias leads, and only a build that keeps links tells through which. */
async function stampLinksBehind(aliases: readonly Import[], stamps: Stamps): Promise<void> {
  const { build } = await import('esbuild');
  const resolveAll: Plugin['setup'] = ({ onStart, resolve: find }) =>
    onStart(async () => {
      for (const { path, resolveDir } of aliases) {
        const found = await find(path, { kind: 'import-statement', resolveDir });
        if (found.path) stamps[found.path] ??= stampOf(found.path);
      }
    });
  const plugins = [{ name: 'links', setup: resolveAll }];
  await build({
    stdin: { contents: '' },
    write: false,
    bundle: true,
    platform: 'node',
    preserveSymlinks: true,
    plugins,
  });
}

const stampImports = (stamps: Stamps): Plugin => ({
  name: 'stamps',
  setup(build) {
    build.onResolve({ filter: /.*/, namespace: 'file' }, ({ path: specifier, resolveDir }) => {
      if (OWN_MODULES.has(specifier) || isBuiltin(specifier)) return;
      for (const path of pathsBehindImport(specifier, resolveDir)) stamps[path] ??= stampOf(path);
    });
  },
});

const PACKAGE = 'package';
const REQUIRED = 'required';

/** Node's own modules, the SDK and installed packages are required when the file runs, from where they are. */
const leavePackages = (stamps: Stamps, aliases: Import[]): Plugin => ({
  name: 'packages',
  setup(build) {
    build.onResolve({ filter: /.*/, namespace: PACKAGE }, ({ path }) => ({ path, namespace: REQUIRED }));
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData === PACKAGE) return undefined;
      const namespace = kind === 'require-call' ? REQUIRED : PACKAGE;
      if (OWN_MODULES.has(path)) return { path, namespace: 'sdk' };
      if (isBuiltin(path)) return { path, namespace };
      const found = await build.resolve(path, { kind, resolveDir, importer, pluginData: PACKAGE });
      if (!/[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path)) return void aliases.push({ path, resolveDir });
      stamps[found.path] ??= stampOf(found.path);
      return { path: found.path, namespace };
    });
    // The exports are named, so that a misspelt import does not compile.
    build.onLoad({ filter: /.*/, namespace: 'sdk' }, ({ path }) => ({
      contents: `export const { ${Object.keys(OWN_MODULES.get(path) ?? {})} } = __load('${path}');`,
    }));
    build.onLoad({ filter: /.*/, namespace: REQUIRED }, ({ path }) => ({
      contents: `module.exports = __load(${JSON.stringify(path)});`,
    }));
    // Gives the default export that Node would, whichever kind of module the package is.
    build.onLoad({ filter: /.*/, namespace: PACKAGE }, ({ path }) => ({
      contents: `export * from ${JSON.stringify(path)};
        const loaded = __load(${JSON.stringify(path)});
        export default loaded[Symbol.toStringTag] === 'Module' ? loaded.default : loaded;`,
    }));
  },
});

/** Stamps each source before it is read, so that no edit is missed, and lets each keep its own location. */
function readSources(stamps: Stamps): Plugin {
  return {
    name: 'sources',
    setup(build) {
      build.onLoad({ filter: /.*/, namespace: 'file' }, async ({ path }) => {
        stamps[path] ??= stampOf(path);
        // Reading a named pipe would wait for ever.
        if (!statSync(path).isFile()) return { errors: [{ text: `${path} is not a regular file` }] };
        const loader = /\.[cm]?([jt]s)$/.exec(path)?.[1] as Loader | undefined;
        const text = loader ? await readFile(path, 'utf8') : '';
        if (!/import\.meta|__(?:dir|file)name/.test(text)) return undefined;
        const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
        const define = {
          'import.meta': JSON.stringify(meta),
          __filename: JSON.stringify(meta.filename),
          __dirname: JSON.stringify(meta.dirname),
        };
        return build.esbuild.transform(text, { loader, define, sourcefile: path, sourcemap: 'inline' }).then(
          ({ code }) => ({ contents: code }),
          ({ errors }: BuildFailure) => ({ errors }),
        );
      });
    },
  };
}

function originsOf(code: string, mapText: string, folder: string): Compiled['origins'] {
  const map = new SourceMap(JSON.parse(mapText));
  return code.split('\n').map((text, index) => {
    // A call to an import starts with the bundler's own "(0, ", which would count to the line before.
    const entry = map.findEntry(index, /^\s*(?:\(0, )?/.exec(text)?.[0].length ?? 0);
    if (!('originalSource' in entry) || /^(?:package:|required:|sdk:|<stdin>)/.test(entry.originalSource ?? '<stdin>'))
      return null;
    return [fileURLToPath(new URL(entry.originalSource, pathToFileURL(`${folder}/`))), entry.originalLine + 1];
  });
}

function explainFailure(error: unknown, file: string): unknown {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  if (!first) return error;
  const at = first.location;
  const location =
    at && at.file !== '<stdin>'
      ? { file: resolve(dirname(file), at.file), line: at.line, column: at.column + 1 }
      : { file };
  const fix = first.text.startsWith('Could not resolve') ? 'Check the path, or install the package.' : 'Correct it.';
  return new HookwrightError(
    'compile-error',
    `The hooks do not compile: ${first.text.replace('sdk:hookwright/', 'hookwright/')}.`,
    fix,
    location,
  );
}
