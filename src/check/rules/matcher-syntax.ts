import { excerpt } from '../../protocol/text.js';
import { parseMatcher } from '../../select/matcher.js';
import { admits } from '../behaviour/overlap.js';
import { TOOL_NAMES } from '../known-names.js';
import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';
import type { Group } from '../setup/setup.js';

const USE_IF = 'A matcher sees only the name of the tool. Narrow a handler further with "if", as in "if": ';

export const matcherSyntax: Rule = {
  name: 'matcher-syntax',
  summary: 'A matcher written as a permission rule, an expression or a path',
  replaces: ['invalid-matcher', 'matcher-unknown'],
  *check({ groups }) {
    for (const group of groups) {
      const kind = parseMatcher(group.matcher, group.facts).kind;
      const [message, fix] = (kind === 'regex' || kind === 'invalid' ? findFault(group) : undefined) ?? [];
      if (message) yield { severity: 'error', at: placeOf(group, 'matcher'), message, fix };
    }
  },
};

function findFault(group: Group): [string, string] | undefined {
  const { matcher = '', facts, event } = group;
  const parts = alternativesOf(matcher);
  if (facts.matchesBaseName) {
    const path = parts.find((part) => withoutClasses(part).includes('/'));
    return path
      ? [
          `${event} matches a file's name without its folder, so "${excerpt(path)}" never matches.`,
          'Give the name alone.',
        ]
      : undefined;
  }
  const isExpression = /[=!]=|&&|\s(?:matches|contains)\s/.test(withoutClasses(matcher));
  if (isExpression || (parts.includes('') && admits(group, ''))) {
    const effect = admits(group, '') ? 'its empty alternative matches everything' : 'it never matches as meant';
    return [
      `The matcher is read as a regular expression, and ${effect}.`,
      'List names with a single |, as in "Edit|Write".',
    ];
  }
  if (facts.match !== 'tool_name') return undefined;
  const rule = parts.find((part) => isPermissionRule(part.trim(), group));
  if (rule)
    return [
      `"${excerpt(rule)}" is a permission rule, which as a matcher never matches.`,
      `${USE_IF}${JSON.stringify(excerpt(rule))}.`,
    ];
  const impossible = parts.find((part) => /[ /:,"'](?![?*])|\\\.|\\s(?![?*])|^\*\.\w/.test(withoutClasses(part)));
  if (impossible === undefined) return undefined;
  const fix =
    /^[\w.*^$ ,]+$/.test(impossible) && /,|^ | $/.test(impossible)
      ? 'In a regular expression, join names with | and no spaces.'
      : `${USE_IF}"Edit(*.ts)".`;
  return [`No tool has a name like "${excerpt(impossible)}", so that never matches.`, fix];
}

/** `Bash(Output)?` and `Task(Create|Update)` are honest expressions. */
function isPermissionRule(text: string, group: Group): boolean {
  const [, tool] = /^\^?(\w+)\\?\(.*\)\$?$/s.exec(text) ?? [];
  return (
    tool !== undefined &&
    TOOL_NAMES.includes(tool) &&
    !TOOL_NAMES.some((name) => admits({ ...group, matcher: text }, name))
  );
}

/** Drops what may hold any character without asking for it: classes, counts, look-arounds and the marks of groups. */
function withoutClasses(regex: string): string {
  return regex.replace(/\[[^\]]*\]|\{\d*,?\d*\}|\(\?<?[!=][^)]*\)|\(\?:/g, '');
}

function alternativesOf(regex: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of regex.matchAll(/\\.|\[[^\]]*\]|./gs)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (token === '|' && depth === 0) parts.push('');
    else parts.push(parts.pop() + token);
  }
  return parts;
}
