import { describeError } from '../protocol/diagnostic.js';
import type { EventFacts } from '../protocol/events.js';
import type { JsonObject } from '../protocol/json.js';
import { currentToolName, formerToolNames } from '../protocol/tools.js';

export type Matcher =
  | { kind: 'all' }
  | { kind: 'names'; names: string[] }
  | { kind: 'regex'; regex: RegExp }
  | { kind: 'invalid'; error: string };

export function parseMatcher(text: string | undefined, facts: EventFacts): Matcher {
  if (!text || text === '*' || !facts.match) return { kind: 'all' };
  if ((facts.narrowLists ? /^[\w|]+$/ : /^[\w\-,| ]+$/).test(text)) {
    return {
      kind: 'names',
      names: text
        .split(/[|,]/)
        .map((name) => name.trim())
        .filter(Boolean),
    };
  }
  try {
    return { kind: 'regex', regex: new RegExp(text) };
  } catch (error) {
    return { kind: 'invalid', error: describeError(error) };
  }
}

/** The text that matchers are tested against; empty on an event without a match field. */
export function matchValue(facts: EventFacts, input: JsonObject): string {
  const value = facts.match ? String(input[facts.match]) : '';
  return facts.matchesBaseName ? value.slice(Math.max(value.lastIndexOf('/'), value.lastIndexOf('\\')) + 1) : value;
}

export function matches(matcher: Matcher, value: string, facts: EventFacts): boolean {
  const isTool = facts.match === 'tool_name';
  switch (matcher.kind) {
    case 'all':
      return true;
    case 'names':
      return matcher.names.some((name) => name === value || (isTool && currentToolName(name) === value));
    case 'regex':
      return [value, ...(isTool ? formerToolNames(value) : [])].some((name) => matcher.regex.test(name));
    case 'invalid':
      return false;
  }
}
