import { groupBy } from '../../common/lists.js';
import { digest } from '../capture/store.js';
import type { Span, Tokens } from '../types.js';
import type { Draft } from './draft.js';

function addTokens(sum: Tokens | undefined, more: Tokens): Tokens {
  return {
    input: (sum?.input ?? 0) + more.input,
    output: (sum?.output ?? 0) + more.output,
    cacheRead: (sum?.cacheRead ?? 0) + more.cacheRead,
    cacheWrite: (sum?.cacheWrite ?? 0) + more.cacheWrite,
  };
}

function toSpan(conversationId: string, { key, parent: _, ...fields }: Draft, parent?: Span): Span {
  const id = digest(`${conversationId}\n${key}`, 16);
  const end = Math.max(fields.start, fields.end);
  return { id, parentId: parent?.id, depth: parent ? parent.depth + 1 : 0, ...fields, end };
}

/** Tokens add up towards the root, and unfinished work lasts as long as anything below it. */
function rollUp(placed: readonly { span: Span; parent?: Span }[]): void {
  const latest = new Map<Span, number>();
  for (const { span, parent } of placed.toReversed()) {
    const lastSeen = Math.max(span.end, latest.get(span) ?? 0);
    if (span.status === 'unfinished' || !parent) span.end = lastSeen;
    if (!parent) continue;
    latest.set(parent, Math.max(lastSeen, latest.get(parent) ?? 0));
    if (parent.depth === 0) parent.start = Math.min(parent.start, span.start);
    if (span.tokens) parent.tokens = addTokens(parent.tokens, span.tokens);
  }
}

/** Every draft once, in tree order. One whose parent is missing, or is its own descendant, hangs from the root. */
export function buildTree(conversationId: string, root: Draft, drafts: readonly Draft[]): Span[] {
  const byStart = drafts.toSorted((a, b) => a.start - b.start);
  const children = groupBy(byStart, ({ parent }) => parent);
  const seen = new Set<string>();
  const placed: { span: Span; parent?: Span }[] = [];
  const place = (top: Draft, under?: Span): void => {
    const pending = [{ draft: top, parent: under }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (seen.has(next.draft.key)) continue;
      seen.add(next.draft.key);
      const span = toSpan(conversationId, next.draft, next.parent);
      placed.push({ span, parent: next.parent });
      for (const draft of children.get(next.draft.key)?.toReversed() ?? []) pending.push({ draft, parent: span });
    }
  };
  place(root);
  for (const draft of byStart) if (!seen.has(draft.key)) place(draft, placed[0]?.span);
  rollUp(placed);
  return placed.map(({ span }) => span);
}
