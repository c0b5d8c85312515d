// The only file that knows which shell parser is in use.
import type * as Unbash from 'unbash';
import { onDemand } from '../common/on-demand.js';

export type * as Shell from 'unbash';

const unbash = onDemand<typeof Unbash>('unbash');

/** It never throws on a syntax error, so look at `errors`, on nested scripts too. */
export function parseShell(source: string): Unbash.ParsedScript {
  return unbash().parse(source);
}

export function forEachChild(node: Unbash.SyntaxNode, visit: (child: Unbash.SyntaxNode) => void): void {
  unbash().forEachChild(node, visit);
}
