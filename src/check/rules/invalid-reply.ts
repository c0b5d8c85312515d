import { isBackground } from '../../protocol/handlers.js';
import { isObject } from '../../protocol/json.js';
import { readStdout } from '../../protocol/read-stdout.js';
import { foreignCode } from '../behaviour/foreign.js';
import { isProse, printsOf, shown } from '../behaviour/prints.js';
import { literalsOf, parseWithUnknowns, servesSeveralEvents, verdictOnLiteral } from '../behaviour/replies.js';
import type { Finding, Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';
import { readObjectLiteral } from '../shell/object-literal.js';
import { isKnown, stepsBefore } from '../shell/program.js';

/** What the engine reports whatever the event is. */
const ON_ANY_EVENT = /hookEventName is missing|must be|at the top level/;

export const invalidReply: Rule = {
  name: 'invalid-reply',
  summary: 'Printed JSON that the event rejects or ignores',
  check: ({ entries }) => entries.flatMap((entry) => [...misshapen(entry), ...broken(entry), ...notSerialised(entry)]),
};

function* misshapen(entry: Entry): Generator<Finding> {
  const isShared = servesSeveralEvents(entry);
  for (const literal of literalsOf(entry.program)) {
    // The first line of a hook that moves itself to the background, or asks a question.
    if (literal.value.async === true || 'prompt' in literal.value) continue;
    const { diagnostics, status, permission, context } = verdictOnLiteral(entry, literal);
    const hasEffect = status === 'blocked' || permission !== undefined || context !== undefined;
    // After a sentence, an object with keys of its own is part of the text.
    const followsText = stepsBefore(literal.step).some(
      ({ stdout, printed }) => stdout === 'stdout' && isProse(printed ?? ''),
    );
    for (const { rule, severity, message, fix } of diagnostics) {
      const restsOnUnknown = rule === 'invalid-output' && !isKnown(message.replace(/, so .*/, ''));
      if (
        severity === 'info' ||
        restsOnUnknown ||
        (rule === 'unknown-field' && followsText) ||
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

const PRINTS_RAW_REPLY = /\b(?:print|console\.log)\(\s*(?=\{\s*["']?(?:decision|hookSpecificOutput|systemMessage)\b)/g;

function* notSerialised({ program }: Entry): Generator<Finding> {
  for (const { step, source, code } of foreignCode(program)) {
    for (const { 0: call, index } of code.matchAll(PRINTS_RAW_REPLY)) {
      const end = readObjectLiteral(code, index + call.length)?.end;
      if (step.stdout !== 'stdout' || end === undefined || !/^\s*\)/.test(code.slice(end))) continue;
      yield {
        severity: 'error',
        at: source.locate(index),
        message: 'An object that is printed as it is does not come out as JSON, so the reply is lost.',
        fix: `Pass it through ${source.language === 'python' ? 'json.dumps' : 'JSON.stringify'}.`,
      };
    }
  }
}
