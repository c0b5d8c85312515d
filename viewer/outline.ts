import type { Span } from '../src/trace/types.js';

const searchTexts = new WeakMap<Span, string>();

function textsIn(value: unknown): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [String(value)];
}

function searchText(span: Span): string {
  const { name, kind, status, summary, sourceId, input, output, details } = span;
  const text =
    searchTexts.get(span) ??
    textsIn([name, kind, status, summary, sourceId, input, output, details]).join('\n').toLowerCase();
  searchTexts.set(span, text);
  return text;
}

/** Which spans are rows, given what is folded and what is searched for, and which row is selected. */
export class Outline {
  rows: Span[] = [];
  /** Undefined when nothing is searched for. */
  matches?: Set<Span>;
  selectedId?: string;
  #spans: readonly Span[] = [];
  #byId = new Map<string | undefined, Span>();
  #parents = new Set<string | undefined>();
  #words: string[] = [];
  readonly #folded = new Set<string>();

  get selected(): Span | undefined {
    return this.#byId.get(this.selectedId);
  }

  show(spans: readonly Span[]): void {
    this.#spans = spans;
    this.#byId = new Map(spans.map((span) => [span.id, span]));
    this.#parents = new Set(spans.map(({ parentId }) => parentId));
    if (!this.selected) this.selectedId = spans[0]?.id;
    this.#layOut();
  }

  search(query: string): void {
    this.#words = query.toLowerCase().split(/\s+/).filter(Boolean);
    this.#layOut();
  }

  childrenOf({ id }: Span): Span[] {
    return this.#spans.filter(({ parentId }) => parentId === id);
  }

  /** Undefined for a span with nothing below it. A search unfolds everything. */
  isOpen({ id }: Span): boolean | undefined {
    return this.#parents.has(id) ? this.matches !== undefined || !this.#folded.has(id) : undefined;
  }

  toggle({ id }: Span): void {
    if (this.matches) return;
    if (!this.#folded.delete(id)) this.#folded.add(id);
    this.#layOut();
  }

  #layOut(): void {
    const words = this.#words;
    const isMatch = (span: Span): boolean => words.every((word) => searchText(span).includes(word));
    this.matches = words.length > 0 ? new Set(this.#spans.filter(isMatch)) : undefined;
    this.rows = this.matches ? this.#withAncestors(this.matches) : this.#unfolded();
  }

  #withAncestors(matches: ReadonlySet<Span>): Span[] {
    const kept = new Set<string | undefined>();
    for (const span of this.#spans.toReversed()) {
      if (matches.has(span) || kept.has(span.id)) kept.add(span.id).add(span.parentId);
    }
    return this.#spans.filter(({ id }) => kept.has(id));
  }

  #unfolded(): Span[] {
    let hiddenBelow = Number.POSITIVE_INFINITY;
    return this.#spans.filter(({ id, depth }) => {
      if (depth > hiddenBelow) return false;
      hiddenBelow = this.#folded.has(id) ? depth : Number.POSITIVE_INFINITY;
      return true;
    });
  }
}
