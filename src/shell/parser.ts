// The only file that knows which shell parser is in use.
import type * as Unbash from 'unbash';
import { onDemand } from '../common/on-demand.js';

export type * as Shell from 'unbash';

const DEEPEST = 500;
const unbash = onDemand<typeof Unbash>('unbash');

/** It throws a RangeError on very deep nesting. For syntax errors, look at `errors`, on nested scripts too. */
export function parseShell(source: string): Unbash.ParsedScript {
  if (nestsTooDeep(source)) throw new RangeError('The substitutions nest too deeply.');
  return unbash().parse(source);
}

/** The parser takes quadratic time on substitutions that are opened by the thousand. */
function nestsTooDeep(source: string): boolean {
  if (source.length < 2 * DEEPEST) return false;
  let depth = 0;
  for (const [token] of source.matchAll(/[$<>]\(|\)/g)) {
    depth = Math.max(0, depth + (token === ')' ? -1 : 1));
    if (depth > DEEPEST) return true;
  }
  return false;
}

export function forEachChild(node: Unbash.SyntaxNode, visit: (child: Unbash.SyntaxNode) => void): void {
  unbash().forEachChild(node, visit);
}
