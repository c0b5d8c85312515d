import { canBlock } from '../../protocol/events.js';
import { isBackground } from '../../protocol/handlers.js';
import type { SeenCommand } from '../../shell/flow/program.js';
import { type Exit, everyExitOf, saidBefore } from '../behaviour/exits.js';
import { soundsLikeRefusal } from '../behaviour/prints.js';
import { servesSeveralEvents } from '../behaviour/replies.js';
import type { Rule } from '../rule.js';

const SUCCEEDS = /^(?:true|:|exit 0)$/;

export const exitSwallowed: Rule = {
  name: 'exit-swallowed',
  *check({ entries }) {
    for (const entry of entries) {
      const { facts, event } = entry.group;
      // Elsewhere a script that can block is often run just for its side effects.
      const isGate = canBlock(facts) && facts.block !== 'keeps-working';
      if (!isGate || isBackground(entry.hook.handler) || servesSeveralEvents(entry)) continue;
      for (const command of entry.program.commands) {
        if (command.source.file !== undefined || !SUCCEEDS.test(command.fallback ?? '')) continue;
        if (!everyExitOf(entry.program).some((exit) => isExitOf(command, exit) && isRefusal(exit))) continue;
        yield {
          severity: 'warning',
          at: command.source.locate(command.node.pos),
          message: `"|| ${command.fallback}" turns this guard's exit 2 into success, so ${event} goes ahead.`,
          fix: 'Remove it. To allow for a missing script, write: [ ! -f SCRIPT ] || SCRIPT',
        };
      }
    }
  },
};

function isRefusal(exit: Exit): boolean {
  return exit.code === 2 && !exit.mayHaveWrittenJson && soundsLikeRefusal(saidBefore(exit));
}

function isExitOf(command: SeenCommand, exit: Exit): boolean {
  return (
    exit.command === command || (command.launch?.file !== undefined && exit.command.source.file === command.launch.file)
  );
}
