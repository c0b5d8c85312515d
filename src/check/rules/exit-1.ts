import { canBlock } from '../../protocol/events.js';
import { isBackground } from '../../protocol/handlers.js';
import { howToRefuse } from '../../protocol/read-output.js';
import { type Exit, exitsOf } from '../behaviour/exits.js';
import { NOT_REFUSING, REFUSING } from '../behaviour/prints.js';
import { literalsOf, verdictOn } from '../behaviour/replies.js';
import type { Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

/** Tests that judge the event or the work, unlike those that ask whether the hook itself can go on. */
const JUDGES =
  /\b(?:[ef]?grep|rg)\b|^case |=~|\s!?==?\s|\bjq\b.*\s-\w*e\w*\s+(?!['"]?(?:\.|empty)['"]?(?:\s|$))|\b(?:npm|pnpm|yarn|bun|make|cargo|go)\b.*\b(?:test|lint|check|typecheck|clippy|vet)\b|\b(?:pytest|eslint|tsc|ruff|mypy|gitleaks)\b/;
const PREPARES = /\b(?:command -v|which|type|hash|uname)\b|--version|\$\?|\$#|=\s*(?:""|''|"?null)/;

export const exit1: Rule = {
  name: 'exit-1',
  summary: 'A block with an exit code other than 2',
  *check({ entries }) {
    for (const entry of entries) {
      const { facts, event } = entry.group;
      const isHeeded = canBlock(facts) || facts.answersRequest || facts.told === 'model';
      const failureBlocks = verdictOn(entry, { kind: 'output', stdout: '', exitCode: 1 }).blocked;
      if (!isHeeded || failureBlocks || isBackground(entry.hook.handler) || remapsExitCode(entry)) continue;
      const exits = exitsOf(entry.program);
      const knowsHow = exits.some(({ code }) => code === 2) || literalsOf(entry.program).length > 0;
      for (const exit of exits) {
        if (exit.code === 0 || exit.code === 2 || exit.mayHaveWrittenJson || !meansToBlock(exit, entry, knowsHow))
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

function remapsExitCode({ program }: Entry): boolean {
  const names = (action = ''): boolean => /\bexit\b|^\w+$/.test(action);
  return program.steps.some(
    ({ name, words }) =>
      name === 'trap' && names(words[1]) && program.sources.some(({ text }) => /\bexit 2\b/.test(text)),
  );
}

function meansToBlock(
  { lastWords, conditions, step, at }: Exit,
  { group, program }: Entry,
  knowsHow: boolean,
): boolean {
  const said = lastWords.map(({ text }) => text).join('\n');
  const lines = (step.foreign ?? step.source).text.split('\n');
  const nearby =
    at.file === (step.foreign ?? step.source).file ? lines.slice(Math.max(0, (at.line ?? 1) - 4), at.line) : lines;
  if (/#.*\b(?:non-?blocking|not block|without blocking|only warn)/i.test(nearby.join('\n'))) return false;
  if (/\bblocked\b/i.test(said) && !/\bnot blocked\b/i.test(said)) return true;
  if (NOT_REFUSING.test(said)) return false;
  if (REFUSING.test(said)) return true;
  if (knowsHow || conditions === undefined || group.facts.block === 'tells') return false;
  const test = conditions.at(-1);
  if (test === undefined) return !program.steps.some(({ launch, before }) => launch && before.conditions.length > 0);
  // On a stop, any complaint is a wish that the agent go on.
  return (
    !PREPARES.test(test) &&
    (JUDGES.test(test) ||
      (group.facts.block === 'keeps-working' && said !== '' && !/\b(?:install|missing|requir)/i.test(said)))
  );
}
