import type { Script } from 'node:vm';

export const TOO_SLOW = Symbol('too slow');

const WORK = Symbol.for('hookwright.work');
let callWork: Script | undefined;

/**
 * Ends synchronous work that outlasts the limit, such as a loop or a regular expression that backtracks.
 * No timer fires while the thread is held, so the work is called from a script, which can be given a timeout.
 */
export function withTimeLimit<Result>(limitMs: number, work: () => Result): Result | typeof TOO_SLOW {
  callWork ??= new (process.getBuiltinModule('node:vm').Script)(`globalThis[Symbol.for('${WORK.description}')]()`);
  // On a busy machine the timeout can be raised after the work has ended, and its result must not be lost then.
  let result: Result | typeof TOO_SLOW = TOO_SLOW;
  Reflect.set(globalThis, WORK, () => {
    result = work();
  });
  try {
    callWork.runInThisContext({ timeout: limitMs, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
  return result;
}
