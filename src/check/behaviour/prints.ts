import { isKnown, type Program, type SeenCommand, UNKNOWN } from '../../shell/flow/program.js';

export type Print = SeenCommand & { printed: string };

export const isPrint = (command: SeenCommand): command is Print => command.printed !== undefined;

/** What the hook is seen to write to its own stdout. */
export function printsOf({ commands }: Program): Print[] {
  return commands.filter(isPrint).filter(({ stdout }) => stdout === 'stdout');
}

/** Words for a reader: neither JSON nor a piece of it, nor a value that may be. */
export function isProse(text: string): boolean {
  const start = text.trimStart();
  return (
    /\p{L}{2}/u.test(start) &&
    !/^(?:[{}[\],]|"\w+"\s*:)/.test(start) &&
    (isKnown(start[0] ?? '') || /\p{L} \p{L}/u.test(start))
  );
}

/** For use in a message. */
export const shown = (text: string): string => text.replaceAll(UNKNOWN, '…');

/** Says that something is refused. */
export const REFUSING =
  /\b(?:block(?:ed|ing|s)?|den(?:y|ied)|refus\w+|reject\w*|forbid\w*|prohibit\w*|disallow\w*|not (?:allowed|permitted)|off.limits|protected|dangerous|must not|may not|do not|don't|never)\b(?![-.]\w)|⛔|🚫|🛑/i;

/** Says that the hook itself is in trouble, or that it only means to warn. */
export const NOT_REFUSING =
  /\b(?:warn(?:ing)?|non-?blocking|not block\w*|without blocking|advisory|usage|not (?:found|installed|set|available)|invalid (?:json|input)|could(?: not|n't)|unable to|failed to|can(?:not|'t) (?:read|write|find|open|parse|create|reach)|malformed|permission denied|skipp\w+|(?:hook|internal) error|error (?:read|pars|load)ing)\b/i;

export function soundsLikeRefusal(text: string): boolean {
  return REFUSING.test(text) && !NOT_REFUSING.test(text);
}
