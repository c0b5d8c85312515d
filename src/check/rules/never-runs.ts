import type { CheckRuleId } from '../../protocol/catalogue.js';
import { neverRuns } from '../../select/refusals.js';
import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';

/** Passes on a reason for which the engine's selector never runs a hook. */
function fromSelector(name: CheckRuleId, field: 'matcher' | 'type' | 'if'): Rule {
  return {
    name,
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

export const invalidMatcher: Rule = { ...fromSelector('invalid-matcher', 'matcher'), replaces: ['matcher-unwatched'] };
export const unsupportedType = fromSelector('unsupported-type', 'type');
export const ifWithoutTool = fromSelector('if-without-tool', 'if');
export const invalidIf = fromSelector('invalid-if', 'if');
export const outOfScope = fromSelector('out-of-scope', 'type');
