import { type CatalogueEntry, overviewOf } from '../read/catalogue.js';
import { ConversationReader } from '../read/reader.js';
import type { Trace } from '../types.js';
import type { Listed, TraceUpdate } from './messages.js';

/** Follows one conversation, and remembers in which revision each span last changed. */
class Followed {
  #trace?: Trace;
  #spans = new Map<string, { json: string; revision: number }>();
  #revision = 0;

  constructor(
    readonly reader: ConversationReader,
    private readonly nextRevision: () => number,
  ) {}

  async since(known: number): Promise<TraceUpdate | undefined> {
    const trace = await this.reader.read();
    if (trace !== this.#trace) this.#revise(trace);
    if (known === this.#revision) return undefined;
    const { spans, ...rest } = trace;
    const changed = spans.filter(({ id }) => (this.#spans.get(id)?.revision ?? 0) > known);
    return { ...rest, revision: this.#revision, order: spans.map(({ id }) => id), changed };
  }

  #revise(trace: Trace): void {
    const before = this.#spans;
    this.#trace = trace;
    this.#revision = this.nextRevision();
    this.#spans = new Map(
      trace.spans.map((span) => {
        const [json, known] = [JSON.stringify(span), before.get(span.id)];
        return [span.id, known?.json === json ? known : { json, revision: this.#revision }];
      }),
    );
  }
}

export interface Selection {
  /** The only conversations that can be asked for, the latest first. */
  entries(): CatalogueEntry[];
  accepts(trace: Trace): boolean;
  limit: number;
}

/** What the page is shown. */
export class Feed {
  readonly #followed = new Map<string, Followed>();
  #lastRevision = 0;

  constructor(private readonly selection: Selection) {}

  async list(): Promise<Listed[]> {
    const entries = this.selection.entries();
    for (const name of this.#followed.keys()) {
      if (!entries.some((entry) => entry.name === name)) this.#followed.delete(name);
    }
    const listed: Listed[] = [];
    for (const entry of entries) {
      if (listed.length === this.selection.limit) break;
      const trace = await this.#follow(entry).reader.read();
      if (this.selection.accepts(trace)) listed.push({ name: entry.name, ...overviewOf(trace) });
    }
    return listed;
  }

  /** Undefined when the page is up to date, or the conversation is gone. */
  async update(name: string, since: number): Promise<TraceUpdate | undefined> {
    const entry = this.selection.entries().find((known) => known.name === name);
    return entry && this.#follow(entry).since(since);
  }

  #follow(entry: CatalogueEntry): Followed {
    let followed = this.#followed.get(entry.name);
    // A conversation can be seen by its transcript first, and then gain records.
    if (!followed || followed.reader.files.records !== entry.records) {
      followed = new Followed(new ConversationReader(entry), () => ++this.#lastRevision);
      this.#followed.set(entry.name, followed);
    }
    return followed;
  }
}
