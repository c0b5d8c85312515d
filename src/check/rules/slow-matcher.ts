import { TOO_SLOW } from '../../common/time-limit.js';
import { parseMatcher } from '../../select/matcher.js';
import { slowMatcher as describeSlowness } from '../../select/refusals.js';
import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';

/** Names as long as real ones get. Backtracking shows on a name that almost matches. */
const LONG_NAMES = [
  'mcp__plugin_github_github__add_comment_to_pending_review',
  'a-long-name-of-a-file-that-is-watched.for.changes.json',
];

export const slowMatcher: Rule = {
  name: 'slow-matcher',
  *check({ groups }) {
    for (const group of groups) {
      const matcher = parseMatcher(group.matcher, group.facts);
      if (matcher.kind !== 'regex') continue;
      const prefix = /^\^?([\w-]*)/.exec(group.matcher ?? '')?.[1] ?? '';
      const repeated = /[([]+(?:\?:)?([a-z\d])/i.exec(group.matcher ?? '')?.[1] ?? 'a';
      const names = [...LONG_NAMES, `${prefix}${repeated.repeat(60)}!`];
      const name = names.find((candidate) => matcher.test(candidate) === TOO_SLOW);
      if (name === undefined) continue;
      const { reason, fix } = describeSlowness(group, name);
      yield {
        severity: 'warning',
        at: placeOf(group, 'matcher'),
        message: `This group can stall the agent: ${reason}.`,
        fix,
      };
    }
  },
};
