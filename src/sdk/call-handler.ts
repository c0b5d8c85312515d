import { Script } from 'node:vm';
import { describeError } from '../protocol/diagnostic.js';
import type { AnyInput } from '../protocol/inputs.js';
import { isObject } from '../protocol/json.js';
import { type Failure, failure, type Reply } from '../protocol/reply.js';
import { LONGEST_TIMER_MS } from '../protocol/timeouts.js';
import { type Declaration, type Definition, secondsOf } from './definition.js';
import type { HandlerContext } from './handler-types.js';
import { toReply } from './to-reply.js';

// Not the rule `timeout`, by which a host's own late callback blocks: a handler fails open unless it says otherwise.
export const HANDLER_TIMEOUT = 'handler-timeout';

export function timedOut(declaration: Declaration): Failure {
  const problem = `timed out after ${secondsOf(declaration)} s`;
  return failure(HANDLER_TIMEOUT, problem, 'Make it faster, or raise its "timeout" (in seconds).');
}

export interface CallOptions {
  projectDir: string;
  signal?: AbortSignal;
  /** Another process ends this one if it is stuck, so no thread has to be started to watch it. */
  isWatched?: boolean;
  /** Says where in the author's code an error was thrown. */
  placeOf?(error: unknown): string | undefined;
}

/** Runs one handler under its timeout, on its own copy of the input. It never rejects. */
export async function callHandler(definition: Definition, input: AnyInput, options: CallOptions): Promise<Reply> {
  const limitMs = Math.min(Math.ceil(secondsOf(definition) * 1000), LONGEST_TIMER_MS);
  const deadline = Date.now() + limitMs;
  let lateness: AbortController | undefined;
  let timer: NodeJS.Timeout | undefined;
  // Made on first use, since most handlers never look and a new process pays to load it.
  const controller = (): AbortController => (lateness ??= new AbortController());
  const context: HandlerContext = {
    cwd: input.cwd,
    projectDir: options.projectDir,
    get signal() {
      return options.signal ? AbortSignal.any([options.signal, controller().signal]) : controller().signal;
    },
  };
  const giveUp = (): Reply => {
    controller().abort();
    return timedOut(definition);
  };
  try {
    const copy = JSON.parse(JSON.stringify(input)) as never;
    const work = (): unknown => definition.handler(copy, context);
    const returned = options.isWatched ? work() : interruptible(work, limitMs);
    if (!isObject(returned) || typeof returned.then !== 'function') return toReply(returned, input);
    return await new Promise<Reply>((resolve, reject) => {
      timer = setTimeout(() => resolve(giveUp()), deadline - Date.now());
      options.signal?.addEventListener('abort', () => clearTimeout(timer), { once: true });
      Promise.resolve(returned)
        .then((value) => resolve(toReply(value, input)))
        .catch(reject);
    });
  } catch (error) {
    if (isObject(error) && error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return giveUp();
    const place = options.placeOf?.(error);
    return failure('threw', `threw an error${place ? ` at ${place}` : ''} (${describeError(error)})`);
  } finally {
    clearTimeout(timer);
  }
}

const WORK = Symbol.for('hookwright.work');
let callWork: Script | undefined;

/** No timer fires while a loop holds the thread, but a script's timeout does end it. That reaches up to the first `await`. */
function interruptible(work: () => unknown, timeout: number): unknown {
  callWork ??= new Script(`globalThis[Symbol.for('${WORK.description}')]()`);
  Reflect.set(globalThis, WORK, work);
  try {
    return callWork.runInThisContext({ timeout, displayErrors: false });
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}
