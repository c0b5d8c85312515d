import { COMMON_OUTPUT_FIELDS } from '../../protocol/outputs.js';
import { commandsBefore, type SeenCommand } from '../../shell/flow/program.js';
import { isProse, printsOf } from '../behaviour/prints.js';
import { type Literal, literalsOf } from '../behaviour/replies.js';
import type { Rule } from '../rule.js';

export const strayText: Rule = {
  name: 'stray-text',
  replaces: ['stdout-unread'],
  *check({ entries }) {
    for (const { program } of entries) {
      const replies = literalsOf(program).filter(({ value }) => COMMON_OUTPUT_FIELDS.some((field) => field in value));
      for (const print of replies.length > 0 ? printsOf(program) : []) {
        const isStray = isProse(print.printed) || replies.some(({ command }) => command === print);
        const reply = isStray ? replies.find((literal) => goesWith(print, literal)) : undefined;
        if (!reply) continue;
        yield {
          severity: 'error',
          at: print.source.locate(print.node.pos),
          message: `This lands on stdout together with the JSON on line ${reply.at.line}, so the reply is lost.`,
          fix: 'Print one JSON object and nothing else on stdout; send other text to stderr with >&2.',
        };
      }
    }
  },
};

/** One of the two has certainly run when the other does. */
function goesWith(print: SeenCommand, { command }: Literal): boolean {
  return (
    commandsBefore(command).includes(print) ||
    (isProse(print.printed ?? '') && !command.foreign && commandsBefore(print).includes(command))
  );
}
