import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { installedRunners } from './places.js';
import { programFile } from './programs.js';
import { RUNTIME_VERSION, type Runtime } from './runtime-format.js';
import { stampOf } from './stamps.js';

/**
 * The runner with its bytecode. A hook's process lives for one event, and would otherwise spend more time on compiling
 * than on all else. Bytecode fits one Node, so it cannot be shipped.
 */
export function buildRuntime(projectDir: string): Runtime {
  const runner = programFile('runner');
  // An upgrade may leave this copy as it is, and point the project's link to another.
  const watched = [runner, ...installedRunners(projectDir)];
  const stamps = Object.fromEntries(watched.map((file) => [file, stampOf(file)]));
  const source = readFileSync(runner, 'utf8');
  const scriptBytes = Buffer.byteLength(source);
  const header = { version: RUNTIME_VERSION, node: process.version, dist: dirname(runner), stamps, scriptBytes };
  // V8 compiles a function only at its first call, unless it is told otherwise.
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  return { header, source, bytecode: script.createCachedData() };
}
