import type { HandlerType } from '../protocol/handlers.js';
import { failure } from '../protocol/reply.js';
import type { Answer, HookCall, Runner } from './call.js';
import { runCommand } from './command.js';
import { runCallback, runFunction } from './in-code.js';

const RUNNERS: { [T in HandlerType]?: Runner<T> } = {
  command: runCommand,
  callback: runCallback,
  function: runFunction,
};

export function runHandler(call: HookCall): Answer | Promise<Answer> {
  const { type } = call.hook.handler;
  const run = RUNNERS[type] as Runner<HandlerType> | undefined;
  return run ? run(call) : failure('unsupported-type', `has the type ${type}, which this version cannot run`);
}
