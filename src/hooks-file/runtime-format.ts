// Launchers of earlier releases are committed in projects and read this format, so it must stay as it is.
import { Script } from 'node:vm';
import type * as Runner from './runner.entry.js';
import type { Stamps } from './stamps.js';

export const RUNTIME_VERSION = 1;

/** The first line of `runtime.bin`. The script and then its bytecode follow. */
export interface RuntimeHeader {
  version: number;
  node: string;
  /** The folder of the package that it was made from. */
  dist: string;
  stamps: Stamps;
  scriptBytes: number;
}

export interface Runtime {
  header: RuntimeHeader;
  source: string;
  bytecode?: Buffer;
}

export function packRuntime({ header, source, bytecode = Buffer.alloc(0) }: Runtime): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n${source}`), bytecode]);
}

export function unpackRuntime(bytes: Buffer): Runtime {
  const start = bytes.indexOf('\n') + 1;
  const header: RuntimeHeader = JSON.parse(bytes.toString('utf8', 0, start));
  const end = start + header.scriptBytes;
  if (header.version !== RUNTIME_VERSION || end > bytes.length) throw new Error('The runtime is damaged.');
  return { header, source: bytes.toString('utf8', start, end), bytecode: bytes.subarray(end) };
}

export function startRuntime({ source, bytecode }: Runtime): typeof Runner {
  const script = new Script(source, { filename: 'hookwright-runtime', cachedData: bytecode });
  const module = { exports: {} };
  script.runInThisContext()(process.getBuiltinModule, module);
  return module.exports as typeof Runner;
}
