import type { Location } from '../protocol/diagnostic.js';

/** The places in a stack trace, innermost first. */
export function framesOf(error: unknown): Location[] {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  return [...stack.matchAll(/^ +at (?:async )?(?:.*? \((.+):(\d+):\d+\)|(.+):(\d+):\d+)$/gm)].map((frame) => {
    const file = frame[1] ?? frame[3] ?? '';
    return {
      file: file.startsWith('file:') ? process.getBuiltinModule('node:url').fileURLToPath(file) : file,
      line: Number(frame[2] ?? frame[4]),
    };
  });
}

/** Where `callee` is being called from. */
export function callSiteOf(callee: (...args: never[]) => unknown): Location {
  const trace = new Error();
  Error.captureStackTrace(trace, callee);
  return framesOf(trace)[0] ?? {};
}
