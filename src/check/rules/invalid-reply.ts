import { isBackground } from '../../protocol/handlers.js';
import { asText, isObject, valueAt } from '../../protocol/json.js';
import { readOutput } from '../../protocol/read-output.js';
import { readStdout } from '../../protocol/read-stdout.js';
import { readObjectLiteral } from '../../shell/flow/object-literal.js';
import { commandsBefore, isKnown } from '../../shell/flow/program.js';
import { foreignCode } from '../behaviour/foreign.js';
import { isProse, printsOf, shown } from '../behaviour/prints.js';
import {
  literalsOf,
  parseWithUnknowns,
  servesSeveralEvents,
  verdictOnLiteral,
  withEventName,
} from '../behaviour/replies.js';
import type { Finding, Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

export const invalidReply: Rule = {
  name: 'invalid-reply',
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
    const followsText = commandsBefore(literal.command).some(
      ({ stdout, printed }) => stdout === 'stdout' && isProse(printed ?? ''),
    );
    const output = readOutput(entry.hook.event, withEventName(entry, literal));
    const fault = output.kind === 'failure' ? output : undefined;
    const hasMisspeltKey = output.kind === 'valid' && output.hasMisspeltKey;
    if (fault?.field && !isKnown(asText(valueAt(literal.value, fault.field)))) continue;
    for (const { rule, severity, message, fix } of diagnostics) {
      const isOnAnyEvent = rule === 'misplaced-field' || fault?.isOnAnyEvent;
      if (severity === 'info' || rule === 'terminal-sequence-refused') continue;
      if ((rule === 'unknown-field' && followsText) || (isShared && !isOnAnyEvent)) continue;
      // A spare key beside a decision that works, or a missing reason, defeats nothing.
      const isHarmless = rule === 'no-reason' || (rule === 'unknown-field' && hasEffect && !hasMisspeltKey);
      yield {
        severity: isHarmless ? 'info' : severity,
        at: literal.at,
        message: shown(`When this is printed: ${message}`),
        fix: fix && shown(fix),
      };
    }
  }
}

function* broken({ program, hook }: Entry): Generator<Finding> {
  const prints = printsOf(program);
  const isBuiltInPieces = program.commands.some(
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
  for (const { command, source, code } of foreignCode(program)) {
    for (const { 0: call, index } of code.matchAll(PRINTS_RAW_REPLY)) {
      const end = readObjectLiteral(code, index + call.length)?.end;
      if (command.stdout !== 'stdout' || end === undefined || !/^\s*\)/.test(code.slice(end))) continue;
      yield {
        severity: 'error',
        at: source.locate(index),
        message: 'An object that is printed as it is does not come out as JSON, so the reply is lost.',
        fix: `Pass it through ${source.language === 'python' ? 'json.dumps' : 'JSON.stringify'}.`,
      };
    }
  }
}
