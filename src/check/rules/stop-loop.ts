import { isBackground } from '../../protocol/handlers.js';
import { mentions, type SeenCommand } from '../../shell/flow/program.js';
import { exitsOf } from '../behaviour/exits.js';
import { foreignCode } from '../behaviour/foreign.js';
import { literalsOf, servesSeveralEvents, verdictOnLiteral } from '../behaviour/replies.js';
import type { Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

export const stopLoop: Rule = {
  name: 'stop-loop',
  *check({ entries }) {
    for (const entry of entries) {
      const { hook, group, program } = entry;
      if (!group.facts.stopLoop || isBackground(hook.handler) || (hook.handler.once && hook.source.kind === 'skill'))
        continue;
      const [block] = [
        ...exitsOf(program).filter(({ code }) => code === 2),
        ...literalsOf(program).filter((literal) => {
          const { blocked, halted } = verdictOnLiteral(entry, literal);
          return blocked && !halted;
        }),
      ];
      if (!block || mayKnowWhenToEnd(entry)) continue;
      yield {
        severity: asksForAFile(block.command) ? 'info' : 'warning',
        at: block.at,
        message: `This keeps the agent working and never reads stop_hook_active, so it blocks each further ${hook.event} as well, until it is satisfied or the cap on blocks in a row is reached.`,
        fix: 'Exit 0 when "stop_hook_active" is true in the input.',
      };
    }
  },
};

/** The agent can always write a file, so that gate opens. Tests may never pass. */
function asksForAFile({ before }: SeenCommand): boolean {
  return /^(?:! )?(?:test|\[\[?) (?:! )?-[efs] /.test(before.conditions.at(-1) ?? '');
}

/** It looks at the flag or at what the agent has said since, keeps a count of its own, or has code that was not read. */
function mayKnowWhenToEnd(entry: Entry): boolean {
  const { program } = entry;
  const readsBack =
    program.commands.some(({ before }) => before.tested.length > 0) || mentions(program, /\$\(\s*(?:cat |<)\s*["$/.]/);
  const writes = program.commands.some(
    ({ name, stdout }) =>
      /^(?:touch|rm|mv|mkdir)$/.test(name) || (stdout === 'file' && /^(?:echo|printf|:|date|)$/.test(name)),
  );
  return (
    program.opaque ||
    servesSeveralEvents(entry) ||
    mentions(program, /stop_?hook_?active|last_assistant_message|transcript_path/i) ||
    (readsBack && writes) ||
    program.commands.some(({ launch }) => launch !== undefined && launch.file === undefined) ||
    foreignCode(program).some(({ code }) =>
      /write_text|writeFile|\.touch\(|unlink|open\(.*["'][wa]["']|(?:from|require\()\s*["']?\./.test(code),
    )
  );
}
