import { canBlock } from '../../protocol/events.js';
import { isBackground } from '../../protocol/handlers.js';
import { howToRefuse } from '../../protocol/write-output.js';
import { mentions } from '../../shell/flow/program.js';
import { type Exit, exitsOf, saidBefore } from '../behaviour/exits.js';
import { NOT_REFUSING, REFUSING } from '../behaviour/prints.js';
import { literalsOf, verdictOn } from '../behaviour/replies.js';
import type { Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

/** Tests that judge the event or the work. */
const JUDGES = [
  /\b(?:[ef]?grep|rg)\b|^case |=~|\s!?==?\s/,
  // `jq -e .` only asks whether the input parses.
  /\bjq\b.*\s-\w*e\w*\s+(?!['"]?(?:\.|empty)['"]?(?:\s|$))/,
  /\b(?:npm|pnpm|yarn|bun|make|cargo|go)\b.*\b(?:test|lint|check|typecheck|clippy|vet)\b/,
  /\b(?:pytest|eslint|tsc|ruff|mypy|gitleaks)\b/,
];
/** Tests that ask whether the hook itself can go on. */
const PREPARES = /\b(?:command -v|which|type|hash|uname)\b|--version|\$\?|\$#|=\s*(?:""|''|"?null)/;
/** As a verdict, and not as in "the blocked patterns" or "blocked.txt". */
const SAYS_BLOCKED = /^\W*blocked\b(?![-.]\w)|(?<!not )\bblocked(?:[:!]|\.?$)/im;
const LACKS_SOMETHING = /\b(?:install|missing|requir)/i;
const DISCLAIMER = /#.*\b(?:non-?blocking|not block|without blocking|only warn)/i;

export const exit1: Rule = {
  name: 'exit-1',
  *check({ entries }) {
    for (const entry of entries) {
      const { facts, event } = entry.group;
      const isHeeded = canBlock(facts) || facts.answersRequest || facts.told === 'model';
      const failureBlocks = verdictOn(entry, { kind: 'output', stdout: '', exitCode: 1 }).blocked;
      if (!isHeeded || failureBlocks || isBackground(entry.hook.handler) || remapsExitCode(entry)) continue;
      const exits = exitsOf(entry.program);
      const blocksElsewhere = exits.some(({ code }) => code === 2) || literalsOf(entry.program).length > 0;
      for (const exit of exits) {
        if (
          exit.code === 0 ||
          exit.code === 2 ||
          exit.mayHaveWrittenJson ||
          !meansToBlock(exit, entry, blocksElsewhere)
        )
          continue;
        yield {
          severity: 'error',
          at: exit.at,
          message: `Exit code ${exit.code} is a failure of the hook, not a block: ${facts.block === 'tells' ? 'the model is told nothing' : `${event} goes ahead`}.`,
          fix: facts.answersRequest ? howToRefuse(event) : 'Exit 2, with the reason on stderr.',
        };
      }
    }
  },
};

/** A trap may turn any failure into a block. */
function remapsExitCode({ program }: Entry): boolean {
  const mayExit = (action = ''): boolean => /\bexit\b|^\w+$/.test(action);
  const hasTrap = program.commands.some(({ name, words }) => name === 'trap' && mayExit(words[1]));
  return hasTrap && mentions(program, /\bexit 2\b/);
}

/** The message decides where it can. Without one, an author who blocks properly elsewhere is trusted. */
function meansToBlock(exit: Exit, { group: { facts }, program }: Entry, blocksElsewhere: boolean): boolean {
  const said = saidBefore(exit);
  if (DISCLAIMER.test(linesUpTo(exit))) return false;
  if (SAYS_BLOCKED.test(said)) return true;
  if (NOT_REFUSING.test(said)) return false;
  if (REFUSING.test(said)) return true;
  if (blocksElsewhere || exit.conditions === undefined || facts.block === 'tells') return false;

  const test = exit.conditions.at(-1);
  // After `[ -x tool ] && exec tool`, a bare exit 1 says that the tool was not found.
  if (test === undefined) return !program.commands.some(({ launch, before }) => launch && before.conditions.length > 0);
  if (PREPARES.test(test)) return false;
  const asksForMoreWork = facts.block === 'keeps-working' && said !== '' && !LACKS_SOMETHING.test(said);
  return asksForMoreWork || JUDGES.some((form) => form.test(test));
}

/** The line of the exit and the three before it, where a comment on it would stand. */
function linesUpTo({ command, at: { file, line = 1 } }: Exit): string {
  const source = command.foreign ?? command.source;
  if (source.file !== file) return source.text;
  return source.text
    .split('\n')
    .slice(Math.max(0, line - 4), line)
    .join('\n');
}
