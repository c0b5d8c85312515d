import type { Rule } from '../rule.js';
import { drainsStdin } from '../shell/printed.js';
import { stepsBefore } from '../shell/program.js';

export const stdinReadTwice: Rule = {
  name: 'stdin-read-twice',
  summary: 'A second read of the event',
  *check({ entries }) {
    for (const step of entries.flatMap(({ program }) => program.steps.filter(drainsStdin))) {
      const first = stepsBefore(step).find(drainsStdin);
      const isDiscarded = step.name === 'cat' && step.stdout === 'elsewhere' && step.node.redirects.length > 0;
      if (!first || isDiscarded) continue;
      yield {
        severity: 'error',
        at: step.source.locate(step.node.pos),
        message: `An earlier ${first.name} has read all of stdin, so this ${step.name} gets nothing.`,
        fix: 'Read the event once, with input=$(cat), and pipe "$input" to each command.',
      };
    }
  },
};
