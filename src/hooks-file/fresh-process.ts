// Runs handlers in the process that the agent started for one event. Nothing outlives that process to save a reply.

import { now } from '../common/clock.js';
import type { AnyInput } from '../protocol/inputs.js';
import { tryParseJson } from '../protocol/json.js';
import { LIMITS } from '../protocol/limits.js';
import type { Reply } from '../protocol/reply.js';
import type { HookResult } from '../protocol/result.js';
import { LIST_CHANGED, LOST_PROCESS, timedOut } from '../sdk/call-handler.js';
import { type CallHandler, runChain } from '../sdk/chain.js';
import { type Declaration, secondsOf, toHook } from '../sdk/definition.js';
import type { Handlers } from './answer.js';
import { type Compiled, evaluate } from './evaluate.js';
import { letRejectionsSurface, takeStrayErrors, withStrayErrors } from './shield.js';
import { REPLY_FLAG } from './wiring.js';

/** Makes the launcher run the one handler that stdin names. */
export const APART_FLAG = '--one-handler';

interface ApartRequest {
  compiled: Compiled;
  declarations: readonly Declaration[];
  index: number;
  input: AnyInput;
}

export async function startHere(compiled: Compiled, projectDir: string): Promise<Handlers> {
  const { declarations, call: callHere } = await evaluate(compiled, { projectDir });
  const startUpMs = now();
  const hooks = declarations.map((declaration) => toHook(declaration, 'project'));
  // Once a handler has objected, a crash or a loop in a later one would take that objection with it.
  const call: CallHandler = (hook, input, earlier) => {
    const index = hooks.indexOf(hook);
    return earlier.some(objects)
      ? callApart({ compiled, declarations, index, input }, startUpMs)
      : callHere(index, input);
  };
  return {
    declarations,
    async run(request) {
      const results = await runChain(hooks, call, request);
      if (!results.some(objects)) await letRejectionsSurface();
      results.at(-1)?.verdict.diagnostics.push(...takeStrayErrors());
      return results;
    },
  };
}

function objects({ verdict }: HookResult): boolean {
  return verdict.blocked || verdict.halted || verdict.status === 'blocked' || verdict.permission === 'ask';
}

/** It waits synchronously, so that no timer which a handler left behind gets to run meanwhile. */
function callApart(request: ApartRequest, startUpMs: number): Reply {
  const seconds = secondsOf(request.declarations[request.index] as Declaration);
  const args = [process.argv[1] ?? '', APART_FLAG, REPLY_FLAG];
  const { output, error } = process.getBuiltinModule('node:child_process').spawnSync(process.execPath, args, {
    input: JSON.stringify(request),
    stdio: ['pipe', 2, 2, 'pipe'],
    maxBuffer: LIMITS.eventBytes,
    timeout: Math.ceil(seconds * 1000 + 2 * startUpMs + 300),
    killSignal: 'SIGKILL',
  });
  const reply = tryParseJson(String(output?.[3])) as Reply | undefined;
  const isLate = (error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT';
  return reply ?? (isLate ? timedOut(seconds) : LOST_PROCESS);
}

export async function answerApart(stdin: Buffer, projectDir: string): Promise<string> {
  const request: ApartRequest = JSON.parse(stdin.toString());
  const { declarations, call } = await evaluate(request.compiled, { projectDir });
  const isSameList = JSON.stringify(declarations) === JSON.stringify(request.declarations);
  const reply = isSameList ? await call(request.index, request.input) : LIST_CHANGED;
  return JSON.stringify(await withStrayErrors(reply));
}
