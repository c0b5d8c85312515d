import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { programFile } from './programs.js';
import { RUNTIME_VERSION, type Runtime, startRuntime } from './runtime-format.js';
import { stampOf } from './stamps.js';

/**
 * Turns the runner into one script with its bytecode. A hook's process lives for one event, and would otherwise spend
 * more time on Node's module loader and on compiling than on all else. Bytecode fits one Node, so it cannot be shipped.
 */
export async function buildRuntime(projectDir: string): Promise<Runtime> {
  const { build } = await import('esbuild');
  const entry = programFile('runner');
  const stamps = { [entry]: stampOf(entry) };
  const { outputFiles } = await build({
    stdin: { contents: includeOnDemand(readFileSync(entry, 'utf8')), resolveDir: dirname(entry) },
    write: false,
    bundle: true,
    minify: true,
    format: 'cjs',
    platform: 'node',
    banner: { js: '(function (require, module) {' },
    footer: { js: '})' },
    logLevel: 'silent',
  });
  const source = outputFiles[0]?.text ?? '';
  const scriptBytes = Buffer.byteLength(source);
  const header = { version: RUNTIME_VERSION, node: process.version, dist: dirname(entry), stamps, scriptBytes };
  const { script, runner } = startRuntime({ header, source });
  await runner.rehearse(projectDir);
  return { header, source, bytecode: script.createCachedData() };
}

/** The packages that select/on-demand.ts would look up become part of the script, and still start only when needed. */
function includeOnDemand(code: string): string {
  return code.replace(/\bonDemand\(("[^"]+")\)/g, '((loaded) => () => (loaded ??= require($1)))()');
}

/** The launcher as CommonJS, which Node starts sooner. */
export async function buildLauncher(): Promise<string> {
  const { transform } = await import('esbuild');
  const banner = '// Written by `hookwright install`. It finds Hookwright and runs ../hooks.ts. Do not edit it.';
  return (await transform(readFileSync(programFile('launcher'), 'utf8'), { format: 'cjs', banner })).code;
}
