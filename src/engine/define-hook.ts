import { isFlaw, parseHandler } from '../config/parse-handler.js';
import { HookwrightError } from '../protocol/diagnostic.js';
import { type EventName, toEventName } from '../protocol/events.js';
import {
  type CallbackHandler,
  type CodeHandlerOptions,
  type ConfiguredHandler,
  type FunctionHandler,
  type Handler,
  isInCode,
  labelHandler,
} from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import { isObject } from '../protocol/json.js';

export interface HookScope {
  matcher?: string;
  /** Limits the hook to one subagent. */
  agentId?: string;
}

export type OnOptions = HookScope & CodeHandlerOptions;
export type SessionHandler<E extends EventName, Message = unknown> =
  ConfiguredHandler | CallbackHandler<E> | FunctionHandler<Message>;

/** A bare matcher in the place of the options would leave the hook matching everything. */
export function checkScope<Scope extends HookScope>(scope: Scope): Scope {
  if (isObject(scope)) return scope;
  throw new HookwrightError('invalid-hook', "A hook's options must be an object.", "Write { matcher: 'Bash' }.");
}

/** Checks a hook that is added in code. Unlike a damaged file, a mistake here is thrown at the caller. */
export function defineHook(event: EventName, given: unknown, { matcher, agentId }: HookScope): Hook {
  const refuse = (message: string, fix: string): HookwrightError => new HookwrightError('invalid-hook', message, fix);
  if (matcher !== undefined && typeof matcher !== 'string')
    throw refuse('"matcher" must be a string.', 'Write it as in a settings file, such as "Edit|Write".');
  if (isObject(given) && given.matcher !== undefined)
    throw refuse('"matcher" is no field of a handler.', 'Pass it after the handler, as { matcher }.');
  const isCode = isObject(given) && (given.type === 'callback' || given.type === 'function');
  const handler = isCode ? ({ ...given } as unknown as Handler) : parseHandler(given);
  if (isFlaw(handler)) throw refuse(`${handler.problem}.`, handler.fix);
  if (isInCode(handler) && typeof handler.callback !== 'function')
    throw refuse('The hook has no function to call.', 'Pass one.');
  if (handler.timeout !== undefined && !(handler.timeout > 0))
    throw refuse('"timeout" must be above 0.', 'Give it in seconds.');
  if ('onFailure' in handler && ![undefined, 'block', 'continue'].includes(handler.onFailure))
    throw refuse('"onFailure" must be "block" or "continue".', 'Write "block" for a guard that must not fail open.');
  return {
    event: toEventName(event),
    matcher,
    agentId,
    handler,
    label: labelHandler(handler),
    source: { kind: 'session' },
  };
}
