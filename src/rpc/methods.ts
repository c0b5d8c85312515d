import * as v from 'valibot';
import { HookwrightError } from '../protocol/diagnostic.js';
import type { JsonObject } from '../protocol/json.js';
import { closestName, excerpt } from '../protocol/text.js';
import { type Method, method } from './method.js';
import { EVENT_METHODS } from './methods/events.js';
import { HOOK_METHODS } from './methods/hooks.js';
import { LIFETIME_METHODS } from './methods/lifetime.js';
import { TOOL_METHODS } from './methods/tools.js';
import { TURN_METHODS } from './methods/turn.js';

export const METHODS = {
  ...LIFETIME_METHODS,
  ...EVENT_METHODS,
  ...TURN_METHODS,
  ...TOOL_METHODS,
  ...HOOK_METHODS,
  '$/cancelRequest': method({ id: v.union([v.string(), v.number()]) }, ({ id }, { cancel }) => cancel(id)),
};

const BY_NAME = new Map<string, Method<JsonObject, unknown>>(Object.entries(METHODS));

export function findMethod(name: string): Method<JsonObject, unknown> {
  const found = BY_NAME.get(name);
  if (found) return found;
  const known = [...BY_NAME.keys()];
  const meant = closestName(name.includes('.') ? name : `session.${name}`, known);
  const fix = meant ? `Did you mean ${meant}?` : `The methods are: ${known.join(', ')}.`;
  throw new HookwrightError('unknown-method', `There is no method "${excerpt(name, 60)}".`, fix);
}
