import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';

export const onceIgnored: Rule = {
  name: 'once-ignored',
  check: ({ entries }) =>
    entries
      .filter(({ hook }) => hook.handler.once && hook.source.kind !== 'skill')
      .map((entry) => ({
        severity: 'warning',
        at: placeOf(entry, 'once'),
        message: '"once" is honoured only in the frontmatter of a skill, so this hook runs every time.',
        fix: 'Remove it, and let the hook remember in a file that it has run.',
      })),
};
