import type { Span } from '../src/trace/types.js';
import type { Listed, TraceUpdate } from '../src/trace/view/messages.js';
import { ConversationList } from './conversations.js';
import type { TracePanel } from './trace-panel.js';

const POLL_MS = 750;
const NOTHING_YET = 'No conversations yet. Run “hookwright trace install” and start Claude Code: they appear here.';

async function ask<Answer>(path: string, query: Record<string, string> = {}): Promise<Answer | undefined> {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const response = await fetch(`${path}?${new URLSearchParams({ ...query, token })}`);
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? undefined : response.json();
}

/** Keeps the page up to date with its server. */
export class Live {
  readonly list = new ConversationList((name) => {
    this.#open = { name, revision: 0, spans: new Map() };
    void this.#refresh();
  });
  #open?: { name: string; revision: number; spans: Map<string, Span> };

  constructor(private readonly panel: TracePanel) {}

  async start(): Promise<void> {
    await this.#refresh();
    setTimeout(() => this.start(), POLL_MS);
  }

  async #refresh(): Promise<void> {
    try {
      const conversations = (await ask<Listed[]>('/conversations')) ?? [];
      const [latest] = conversations;
      this.#open ??= latest && { name: latest.name, revision: 0, spans: new Map() };
      this.list.show(conversations, this.#open?.name);
      await this.#refreshTrace();
      this.panel.notify(latest ? '' : NOTHING_YET);
    } catch (error) {
      const why = error instanceof Error ? error.message : error;
      this.panel.notify(`Updates have stopped (${why}). Is “hookwright trace view” still running?`);
    }
  }

  async #refreshTrace(): Promise<void> {
    const open = this.#open;
    if (!open) return;
    const update = await ask<TraceUpdate>('/trace', { name: open.name, since: String(open.revision) });
    // The user may have chosen another conversation meanwhile, or a later answer may have come first.
    if (!update || open !== this.#open || update.revision <= open.revision) return;
    const { revision, order, changed, ...trace } = update;
    open.revision = revision;
    for (const span of changed) open.spans.set(span.id, span);
    this.panel.show({ ...trace, spans: order.flatMap((id) => open.spans.get(id) ?? []) });
  }
}
