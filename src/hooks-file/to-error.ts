import { type Diagnostic, HookwrightError } from '../protocol/diagnostic.js';

/** Makes an error again of one that came from another process as its diagnostic. */
export function toError({ rule, message, fix, ...location }: Diagnostic): HookwrightError {
  return new HookwrightError(rule, message, fix, location);
}
