// Holds a hooks file's code for a parent that must outlive whatever the code does.

import { HookwrightError } from '../protocol/diagnostic.js';
import type { AnyInput } from '../protocol/inputs.js';
import { compileEagerly } from './compile-eagerly.js';
import { type Evaluated, evaluate } from './evaluate.js';
import type { CallRequest, CallResponse, LoadRequest, LoadResponse, Request } from './handler-process.js';
import { shieldProcess, withStrayErrors } from './shield.js';

/** The channel to the parent and the streams for printing are always open, and run no handler's code. */
const IDLE_RESOURCES = ['PipeWrap', 'TTYWrap', 'MessagePort'];

// The channel is ours alone: some libraries report to any parent that they find.
const send = process.send?.bind(process);
process.send = undefined;
const exit = shieldProcess();
const projectDir = process.cwd();
let hooks: Evaluated;
let input: AnyInput;

/** A handler that is stuck would never hear `disconnect` and would spin for good, so a thread of its own watches. */
function endWithParent(): void {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(-process.pid, 'SIGKILL'), 2000)`;
  new Worker(watch, { eval: true }).unref();
}

async function load(request: LoadRequest): Promise<LoadResponse> {
  if (request.isResident) {
    endWithParent();
    compileEagerly();
  }
  // `evaluate` notices a file that can never finish loading only when nothing else keeps the process alive.
  process.channel?.unref();
  try {
    hooks = await evaluate(request.compiled, { projectDir: request.projectDir, isWatched: true });
    return { declarations: hooks.declarations };
  } catch (error) {
    if (error instanceof HookwrightError) return { error: error.diagnostic };
    throw error;
  } finally {
    process.channel?.ref();
  }
}

async function call({ index, inputJson }: CallRequest): Promise<CallResponse> {
  if (inputJson !== undefined) {
    input = JSON.parse(inputJson);
    enter(input.cwd);
  }
  return { reply: await withStrayErrors(await hooks.call(index, input)) };
}

function enter(folder: string): void {
  try {
    process.chdir(folder);
  } catch {
    process.chdir(projectDir);
  }
}

process.on('message', async (request: Request) => {
  const response = request === 'ping' ? {} : await ('compiled' in request ? load(request) : call(request));
  const hasOtherWork = process.getActiveResourcesInfo().some((resource) => !IDLE_RESOURCES.includes(resource));
  send?.({ ...response, hasOtherWork });
});
process.on('disconnect', () => exit(0));
