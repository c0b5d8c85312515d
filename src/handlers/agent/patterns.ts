import picomatch from 'picomatch';
import { TOO_SLOW, withTimeLimit } from '../../common/time-limit.js';
import { AGENT_LIMITS } from './limits.js';

/** For paths written with `/`. A glob without a folder part matches at any depth. */
export function globToRegExp(glob: string): RegExp {
  // picomatch would read these as in a regular expression, but folders such as `(auth)` have them in their names.
  const literal = glob.replace(/[()|"]/g, '\\$&');
  return picomatch.makeRe(glob.includes('/') ? literal : `**/${literal}`, { dot: true, posix: true, nonegate: true });
}

/** The positions of the texts that match. A model wrote the pattern, so it may backtrack for ever. */
export function findMatches(pattern: RegExp, texts: readonly string[]): number[] {
  const search = (): number[] => texts.flatMap((text, index) => (pattern.test(text) ? [index] : []));
  const found = withTimeLimit(AGENT_LIMITS.matchMs, search);
  if (found === TOO_SLOW) throw new Error('The pattern takes too long to match. Use a simpler one.');
  return found;
}
