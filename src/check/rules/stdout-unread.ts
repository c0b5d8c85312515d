import { isBackground } from '../../protocol/handlers.js';
import { excerpt } from '../../protocol/text.js';
import type { Program, SeenCommand } from '../../shell/flow/program.js';
import { branchBefore, exitsOf } from '../behaviour/exits.js';
import { isProse, printsOf, shown } from '../behaviour/prints.js';
import { servesSeveralEvents, verdictOn } from '../behaviour/replies.js';
import type { Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

/** Commands that change nothing, so a hook made of them alone is there to say something. */
const ONLY_LOOKS =
  /^(?:|echo|printf|cat|jq|[ef]?grep|test|\[|true|:|exit|set|read|cd|date|pwd|wc|head|tail|cut|tr|ls|basename|dirname|sh|bash)$/;
const ADDRESSES_READER =
  /\b(?:remember|reminder|please|don't|do not|never|always|must|should|consider|make sure|be sure|ensure|avoid|prefer|warning|important|note|tip|hint|you|your)\b|^\W*(?:run|use|check|update|add|fix)\b/i;

export const stdoutUnread: Rule = {
  name: 'stdout-unread',
  *check({ entries }) {
    for (const entry of entries) {
      const { hook, group, program } = entry;
      const isRead = group.facts.plain !== undefined && !isBackground(hook.handler);
      if (isRead || servesSeveralEvents(entry)) continue;
      const messages = messagesOf(entry);
      const addressed = messages.find(({ printed = '' }) => ADDRESSES_READER.test(printed));
      const command = addressed ?? messages[0];
      if (!command) continue;
      const onlyTalks =
        program.commands.every((command) => isHarmless(command, program)) &&
        messages.some(({ printed }) => printed === undefined || /\S\s+\S/.test(printed));
      const what = command.printed === undefined ? 'this file' : `"${excerpt(shown(command.printed), 50)}"`;
      const { diagnostics } = verdictOn(entry, { kind: 'output', stdout: 'text' });
      yield {
        // Beside real work, a line of progress does no harm.
        severity: addressed || onlyTalks ? 'warning' : 'info',
        at: command.source.locate(command.node.pos),
        message: `Plain stdout ${group.facts.plain ? 'of a background hook' : `on ${hook.event}`} reaches neither the model nor the user, so ${what} is lost.`,
        fix: diagnostics[0]?.fix ?? 'Run the hook in the foreground, or print the text as "additionalContext".',
      };
    }
  },
};

function isHarmless({ name, words, stdout, launch }: SeenCommand, { sources }: Program): boolean {
  const looksAtGit = name === 'git' && /^(?:status|branch|log|diff|rev-parse)$/.test(words[1] ?? '');
  const isFollowed = launch !== undefined && sources.some(({ file }) => file !== undefined && file === launch.file);
  return stdout !== 'file' && (ONLY_LOOKS.test(name) || looksAtGit || isFollowed);
}

/** What is printed on the way to a non-zero exit is the business of other rules. */
function messagesOf({ program }: Entry): SeenCommand[] {
  const failing = exitsOf(program).filter(({ code }) => code !== 0);
  const lastWords = new Set(failing.flatMap(({ command }) => branchBefore(command)));
  const prose = printsOf(program).filter(({ printed }) => isProse(printed) && !/\{\s*"/.test(printed));
  const documents = program.commands.filter(
    ({ name, words, stdout }) => name === 'cat' && stdout === 'stdout' && /\.(?:md|txt)$/.test(words.at(-1) ?? ''),
  );
  return [...prose, ...documents].filter((command) => !lastWords.has(command));
}
