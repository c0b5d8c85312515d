import { neverRuns } from '../../select/refusals.js';
import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';

/** Passes on a reason for which the engine's selector never runs a hook. */
function fromSelector(name: string, summary: string, field: 'matcher' | 'type' | 'if'): Rule {
  return {
    name,
    summary,
    *check({ entries }) {
      for (const entry of entries) {
        const refusal = neverRuns(entry.hook);
        if (refusal?.rule !== name) continue;
        const at = placeOf(field === 'matcher' ? entry.group : entry, field);
        yield { severity: 'error', at, message: `This hook never runs: ${refusal.reason}.`, fix: refusal.fix };
      }
    },
  };
}

export const invalidMatcher = fromSelector('invalid-matcher', 'A matcher that is not a regular expression', 'matcher');
export const unsupportedType = fromSelector('unsupported-type', 'A handler type that the event does not run', 'type');
export const ifWithoutTool = fromSelector('if-without-tool', '"if" on an event without a tool call', 'if');
export const invalidIf = fromSelector('invalid-if', 'An "if" that is not one permission rule', 'if');
