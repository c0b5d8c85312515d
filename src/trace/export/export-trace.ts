import { describeCause, errorCode } from '../../handlers/errors.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { plural } from '../../protocol/text.js';
import { type StoreOptions, traceDir } from '../capture/store.js';
import type { Span, Trace } from '../types.js';
import { clearUnsent } from './backlog.js';
import { type Destination, tracesUrl } from './destination.js';
import { withLedger } from './ledger.js';
import { openSender } from './otlp.js';

export interface ExportOptions extends Destination, StoreOptions {
  /** Also sends work that has not finished. A span is sent once, so it stays unfinished at the receiver. */
  unfinished?: boolean;
}

export interface ExportResult {
  id: string;
  sent: number;
  alreadySent: number;
  /** Spans that may still change, and those below them. A later export sends them. */
  heldBack: number;
}

/** Keeps a request below the 4 MB that receivers commonly take. */
const BATCH = { spans: 256, characters: 1_000_000 };

/** The conversation's own span goes with the first turn, so that the receiver never holds a span without its parent. */
function settledSpans({ spans }: Trace): Span[] {
  const ids = new Set<string | undefined>();
  const settled = spans.filter(({ id, parentId, status, provisional }) => {
    const isSettled = parentId === undefined || (ids.has(parentId) && status !== 'unfinished' && !provisional);
    if (isSettled) ids.add(id);
    return isSettled;
  });
  return settled.some(({ kind }) => kind === 'turn' || kind === 'tool') ? settled : [];
}

function inBatches(spans: readonly Span[]): Span[][] {
  const batches: Span[][] = [];
  let characters = 0;
  for (const span of spans) {
    const batch = batches.at(-1);
    const fits = batch && batch.length < BATCH.spans && characters < BATCH.characters;
    characters = (fits ? characters : 0) + JSON.stringify(span).length;
    if (fits) batch.push(span);
    else batches.push([span]);
  }
  return batches;
}

function notAccepted(url: string, error: unknown, left: number): HookwrightError {
  const code = errorCode(error);
  const why = `${typeof code === 'number' ? `HTTP ${code} ` : ''}${describeCause(error)}`;
  return new HookwrightError(
    'export-failed',
    `${url} did not accept ${plural(left, 'span')} (${why}).`,
    'Check the receiver, the headers and the encoding, then export again: nothing is lost.',
  );
}

/** Sends the spans that this receiver has not yet accepted, parents first. It rejects when the receiver fails. */
export async function exportTrace(trace: Trace, options: ExportOptions): Promise<ExportResult> {
  const { dir = traceDir() } = options;
  const url = tracesUrl(options.endpoint);
  const ready = options.unfinished || trace.state === 'done' ? trace.spans : settledSpans(trace);
  const sender = await openSender(options);
  return withLedger(dir, trace.id, url, async (ledger) => {
    const due = ready.filter(({ id }) => !ledger.sent.has(id));
    let sent = 0;
    for (const batch of inBatches(due)) {
      await sender.send(trace.id, batch).catch((error: unknown) => {
        throw notAccepted(url, error, due.length - sent);
      });
      ledger.add(batch.map(({ id }) => id));
      sent += batch.length;
    }
    clearUnsent(dir, trace.id, url);
    const alreadySent = trace.spans.filter(({ id }) => ledger.sent.has(id)).length;
    return { id: trace.id, sent, alreadySent, heldBack: trace.spans.length - sent - alreadySent };
  }).finally(sender.close);
}
