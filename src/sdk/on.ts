import { HookwrightError } from '../protocol/diagnostic.js';
import { EVENTS, type EventName, isEventName, suggestEvent } from '../protocol/events.js';
import { isObject } from '../protocol/json.js';
import { closestName } from '../protocol/text.js';
import { parseIfRule } from '../select/if-rule.js';
import { matches, parseMatcher } from '../select/matcher.js';
import { neverRuns } from '../select/refusals.js';
import { type Definition, toHook } from './definition.js';
import type { Handler, HandlerOptions } from './handler-types.js';
import { callSiteOf } from './stack.js';

type Mistake = [problem: string, fix: string | undefined];

const isText = (value: unknown): boolean => typeof value === 'string';

const OPTIONS: Record<keyof HandlerOptions, [isValid: (value: unknown) => boolean, wanted: string]> = {
  matcher: [isText, 'a string, such as "Edit|Write"'],
  if: [isText, 'a string, such as "Bash(git push *)"'],
  name: [isText, 'a string'],
  timeout: [(value) => Number.isFinite(value) && Number(value) > 0, 'a number of seconds above 0'],
  onFailure: [(value) => value === 'block' || value === 'continue', '"block" or "continue"'],
};

/** Defines a handler. A definition that could never run is thrown here, not found missing later. */
export function on<E extends EventName>(event: E, handler: NoInfer<Handler<E>>): Definition;
export function on<E extends EventName, Matcher extends string = string>(
  event: E,
  options: HandlerOptions<NoInfer<E>, Matcher> & { matcher?: Matcher },
  handler: NoInfer<Handler<E, Matcher>>,
): Definition;
export function on(event: EventName, first: unknown, second?: unknown): Definition {
  const [options, handler] = second === undefined && typeof first === 'function' ? [{}, first] : [first ?? {}, second];
  const location = callSiteOf(on);
  const refuse = ([problem, fix]: Mistake): never => {
    throw new HookwrightError('invalid-hook', problem, fix, location);
  };
  if (!isEventName(event)) refuse([`There is no event named "${event}".`, suggestEvent(String(event))]);
  if (typeof handler !== 'function' || !isObject(options)) {
    return refuse(['on() was given the wrong arguments.', 'Write on(event, handler) or on(event, options, handler).']);
  }
  const definition = { ...options, event, name: options.name ?? (handler.name || undefined), location, handler };
  const mistake = findBadOption(options) ?? findDeadEnd(definition as Definition);
  return mistake ? refuse(mistake) : (definition as Definition);
}

function findBadOption(options: object): Mistake | undefined {
  const known = Object.keys(OPTIONS);
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name)) {
      const meant = closestName(name, known);
      return [`There is no option "${name}".`, meant ? `Did you mean "${meant}"?` : `Use ${known.join(', ')}.`];
    }
    const [isValid, wanted] = OPTIONS[name as keyof HandlerOptions];
    if (value !== undefined && !isValid(value)) return [`The option "${name}" is not valid.`, `Give ${wanted}.`];
  }
  return undefined;
}

function findDeadEnd(definition: Definition): Mistake | undefined {
  const { event, matcher } = definition;
  const facts = EVENTS[event];
  const refusal = neverRuns(toHook(definition, 'session'));
  if (refusal) return [`The handler would never run: ${refusal.reason}.`, refusal.fix];
  if (matcher && matcher !== '*' && !facts.match) {
    return [`${event} ignores matchers.`, 'Remove "matcher", and test the input in the handler.'];
  }
  const tool = definition.if && parseIfRule(definition.if)?.tool;
  if (tool && !matches(parseMatcher(matcher, facts), tool, facts)) {
    return [`The handler would never run: its "if" is for ${tool}, which its matcher leaves out.`, 'Make them agree.'];
  }
  return undefined;
}
