import type { Diagnostic } from '../protocol/diagnostic.js';
import type { CallbackContext, CallbackHandler, FunctionHandler } from '../protocol/handlers.js';
import type { HookInput } from '../protocol/inputs.js';
import { failure } from '../protocol/reply.js';
import type { Answer, HookCall, Part } from './call.js';

export class CodeContext implements CallbackContext {
  diagnostics?: Diagnostic[];
  /** Set by a callback that runs several named handlers. They then stand in its place in the outcome. */
  parts?: Part[];

  constructor(readonly call: HookCall) {}

  get signal(): AbortSignal {
    return this.call.signal;
  }

  get projectDir(): string {
    return this.call.host.projectDir;
  }

  readonly report = (diagnostic: Diagnostic): void => {
    this.diagnostics ??= [];
    this.diagnostics.push(diagnostic);
  };
}

/** Stays synchronous when the result is, so that no timer is needed. */
function whenReady(result: unknown, toAnswer: (value: unknown) => Answer): Answer | Promise<Answer> {
  const isThenable =
    typeof result === 'object' && result !== null && 'then' in result && typeof result.then === 'function';
  return isThenable ? Promise.resolve(result).then(toAnswer) : toAnswer(result);
}

export function runCallback(call: HookCall<CallbackHandler>): Answer | Promise<Answer> {
  const context = new CodeContext(call);
  return whenReady(call.hook.handler.callback(call.input as HookInput, context), (value) =>
    context.parts
      ? { kind: 'parts', parts: context.parts }
      : { kind: 'value', value, diagnostics: context.diagnostics },
  );
}

export function runFunction(call: HookCall<FunctionHandler>): Answer | Promise<Answer> {
  const { callback, errorMessage } = call.hook.handler;
  const context = new CodeContext(call);
  return whenReady(callback(call.messages(), context), (ok) =>
    typeof ok === 'boolean'
      ? { kind: 'judgement', ok, reason: errorMessage, diagnostics: context.diagnostics }
      : failure('invalid-output', 'returned something other than true or false', 'Return a boolean.'),
  );
}
