import { drainsStdin } from '../../shell/flow/printed.js';
import { commandsBefore } from '../../shell/flow/program.js';
import type { Rule } from '../rule.js';

export const stdinReadTwice: Rule = {
  name: 'stdin-read-twice',
  *check({ entries }) {
    for (const command of entries.flatMap(({ program }) => program.commands.filter(drainsStdin))) {
      const first = commandsBefore(command).find(drainsStdin);
      const isDiscarded = command.name === 'cat' && command.stdout === 'elsewhere' && command.node.redirects.length > 0;
      if (!first || isDiscarded) continue;
      yield {
        severity: 'error',
        at: command.source.locate(command.node.pos),
        message: `An earlier ${first.name} has read all of stdin, so this ${command.name} gets nothing.`,
        fix: 'Read the event once, with input=$(cat), and pipe "$input" to each command.',
      };
    }
  },
};
