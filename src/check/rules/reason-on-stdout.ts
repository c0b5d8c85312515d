import { isBackground } from '../../protocol/handlers.js';
import { exitsOf } from '../behaviour/exits.js';
import type { Rule } from '../rule.js';

export const reasonOnStdout: Rule = {
  name: 'reason-on-stdout',
  summary: 'The reason for a block on stdout',
  *check({ entries }) {
    for (const { program, group, hook } of entries) {
      const { block, told } = group.facts;
      if (block === 'ignored' || told === 'nobody' || isBackground(hook.handler)) continue;
      for (const { code, lastWords, mayHaveWrittenStderr, step } of exitsOf(program)) {
        if (code !== 2 || mayHaveWrittenStderr) continue;
        for (const { at, toStderr } of lastWords.filter(({ onStdout }) => onStdout)) {
          yield {
            severity: 'warning',
            at,
            message: `On exit 2 the reason is taken from stderr, so the ${told} never sees this text.`,
            fix: step.foreign ? 'Print it to stderr.' : 'Add >&2.',
            repair: toStderr,
          };
        }
      }
    }
  },
};
