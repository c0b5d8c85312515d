import { isBackground } from '../../protocol/handlers.js';
import { type Exit, exitsOf } from '../behaviour/exits.js';
import type { Rule } from '../rule.js';

/** A script that was given the wrong arguments speaks to whoever typed them. */
const isAboutUsage = ({ conditions, lastWords }: Exit): boolean =>
  conditions?.at(-1)?.includes('$#') || lastWords.some(({ text }) => /^\s*usage:/i.test(text));

export const reasonOnStdout: Rule = {
  name: 'reason-on-stdout',
  *check({ entries }) {
    for (const { program, group, hook } of entries) {
      const { block, told } = group.facts;
      if (block === 'ignored' || told === 'nobody' || isBackground(hook.handler)) continue;
      for (const exit of exitsOf(program)) {
        const { code, lastWords, mayHaveWrittenStderr, command } = exit;
        if (code !== 2 || mayHaveWrittenStderr || isAboutUsage(exit)) continue;
        for (const { at, toStderr } of lastWords.filter(({ onStdout }) => onStdout)) {
          yield {
            severity: 'warning',
            at,
            message: `On exit 2 the reason is taken from stderr, so the ${told} never sees this text.`,
            fix: command.foreign ? 'Print it to stderr.' : 'Add >&2.',
            repair: toStderr,
          };
        }
      }
    }
  },
};
