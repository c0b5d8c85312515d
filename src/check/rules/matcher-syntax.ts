import { excerpt } from '../../protocol/text.js';
import { parseMatcher } from '../../select/matcher.js';
import { admits } from '../behaviour/overlap.js';
import { TOOL_NAMES } from '../known-names.js';
import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';
import type { MatcherGroup } from '../setup/setup.js';

const USE_IF = 'A matcher sees only the name of the tool. Narrow a handler further with "if", as in "if": ';

export const matcherSyntax: Rule = {
  name: 'matcher-syntax',
  replaces: ['invalid-matcher', 'matcher-unknown'],
  *check({ groups }) {
    for (const group of groups) {
      const kind = parseMatcher(group.matcher, group.facts).kind;
      const [message, fix] = (kind === 'regex' || kind === 'invalid' ? findFault(group) : undefined) ?? [];
      if (message) yield { severity: 'error', at: placeOf(group, 'matcher'), message, fix };
    }
  },
};

type Fault = [message: string, fix: string];

/** Characters that a regular expression asks for, and that no tool has in its name. */
const NOT_IN_NAMES = /[ /:,"'](?![?*])|\\\.|\\s(?![?*])|^\*\.\w/;

function findFault(group: MatcherGroup): Fault | undefined {
  const parts = alternativesOf(group.matcher ?? '');
  if (group.facts.matchesBaseName) return folderFault(parts, group);
  return expressionFault(parts, group) ?? (group.facts.match === 'tool_name' ? toolFault(parts, group) : undefined);
}

function folderFault(parts: readonly string[], { event }: MatcherGroup): Fault | undefined {
  const path = parts.find((part) => withoutClasses(part).includes('/'));
  if (path === undefined) return undefined;
  return [
    `${event} sees a file's name without its folder, so "${excerpt(path)}" never matches.`,
    'Give the name alone.',
  ];
}

function expressionFault(parts: readonly string[], group: MatcherGroup): Fault | undefined {
  const matchesAll = parts.includes('') && admits(group, '');
  if (!matchesAll && !/[=!]=|&&|\s(?:matches|contains)\s/.test(withoutClasses(group.matcher ?? ''))) return undefined;
  const effect = matchesAll ? 'its empty alternative matches everything' : 'it never matches as meant';
  return [`The matcher is read as a regular expression, and ${effect}.`, 'List names with one |, as in "Edit|Write".'];
}

function toolFault(parts: readonly string[], group: MatcherGroup): Fault | undefined {
  const rule = excerpt(parts.find((part) => isPermissionRule(part.trim(), group)) ?? '');
  if (rule) return [`"${rule}" is a permission rule, which as a matcher never matches.`, `${USE_IF}"${rule}".`];
  const impossible = parts.find((part) => NOT_IN_NAMES.test(withoutClasses(part)));
  if (impossible === undefined) return undefined;
  const isList = /^[\w.*^$ ,]+$/.test(impossible) && /,|^ | $/.test(impossible);
  const fix = isList ? 'In a regular expression, join names with | and no spaces.' : `${USE_IF}"Edit(*.ts)".`;
  return [`No tool has a name like "${excerpt(impossible)}", so that never matches.`, fix];
}

/** `Bash(Output)?` and `Task(Create|Update)` are honest expressions. */
function isPermissionRule(text: string, group: MatcherGroup): boolean {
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
