import { isBackground } from '../../protocol/handlers.js';
import { isObject } from '../../protocol/json.js';
import { readStdout } from '../../protocol/read-stdout.js';
import { printsOf, shown } from '../behaviour/prints.js';
import { literalsOf, parseWithUnknowns, servesSeveralEvents, verdictOnLiteral } from '../behaviour/replies.js';
import type { Finding, Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';
import { isKnown } from '../shell/program.js';

/** What the engine reports whatever the event is. */
const ON_ANY_EVENT = /hookEventName is missing|must be|at the top level/;

export const invalidReply: Rule = {
  name: 'invalid-reply',
  summary: 'Printed JSON that the event rejects or ignores',
  check: ({ entries }) => entries.flatMap((entry) => [...misshapen(entry), ...broken(entry)]),
};

function* misshapen(entry: Entry): Generator<Finding> {
  const isShared = servesSeveralEvents(entry);
  for (const literal of literalsOf(entry.program)) {
    // The first line of a hook that moves itself to the background, or asks a question.
    if (literal.value.async === true || 'prompt' in literal.value) continue;
    const { diagnostics, status, permission, context } = verdictOnLiteral(entry, literal);
    const hasEffect = status === 'blocked' || permission !== undefined || context !== undefined;
    for (const { rule, severity, message, fix } of diagnostics) {
      const restsOnUnknown = rule === 'invalid-output' && !isKnown(message.replace(/, so .*/, ''));
      if (
        severity === 'info' ||
        restsOnUnknown ||
        rule === 'terminal-sequence-refused' ||
        (isShared && !ON_ANY_EVENT.test(message))
      )
        continue;
      // A spare key beside a decision that works, or a missing reason, defeats nothing.
      const isHarmless =
        rule === 'no-reason' || (rule === 'unknown-field' && hasEffect && !fix?.startsWith('Did you mean'));
      yield {
        severity: isHarmless ? 'info' : severity,
        at: literal.at,
        message: shown(inPresent(message)),
        fix: fix && shown(fix),
      };
    }
  }
}

/** The engine speaks of a reply that has been given. */
function inPresent(message: string): string {
  return message
    .replace('replied with', 'replies with')
    .replace(' had no effect', ' has no effect')
    .replace(' did not ', ' does not ')
    .replace('hook blocked', 'hook blocks');
}

function* broken({ program, hook }: Entry): Generator<Finding> {
  const prints = printsOf(program);
  const isBuiltInPieces = program.steps.some(
    ({ stdout, printed, name }) =>
      stdout === 'stdout' &&
      (printed === undefined ? /^(?:jq|cat|sed|awk|tr)$/.test(name) : /^\s*(?:[",}\]]|\uE000)/.test(printed)),
  );
  if (isBuiltInPieces || isBackground(hook.handler)) return;
  for (const { printed, source, node } of prints) {
    const outsideStrings = printed.replace(/"(?:[^"\\]|\\.)*"/gs, '');
    if (!printed.trim().startsWith('{') || !isKnown(outsideStrings) || isObject(parseWithUnknowns(printed))) continue;
    const stdout = readStdout(printed);
    if (stdout.kind !== 'failure' && !(stdout.kind === 'plain' && stdout.lost)) continue;
    yield {
      severity: 'error',
      at: source.locate(node.pos),
      message: 'What this prints is not one valid JSON object, so the reply is lost.',
      fix: 'Put the JSON in single quotes, with its keys and strings in double quotes, or build it with jq -n.',
    };
  }
}
