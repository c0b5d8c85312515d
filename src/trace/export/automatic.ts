import { setTimeout as sleep } from 'node:timers/promises';
import { describeError } from '../../protocol/diagnostic.js';
import { recordsFile } from '../capture/store.js';
import { ConversationReader } from '../read/reader.js';
import type { Trace } from '../types.js';
import { listUnsent, noteUnsent } from './backlog.js';
import { type Destination, tracesUrl } from './destination.js';
import { exportTrace } from './export-trace.js';

const CATCH_UP = { pollMs: 50, limitMs: 30_000 };

/** The transcript is written a little after the hooks fire. This waits until it has the end of the turn, and no longer. */
async function readCaughtUp(dir: string, id: string): Promise<Trace> {
  const reader = new ConversationReader({ id, records: recordsFile(dir, id) });
  const deadline = Date.now() + CATCH_UP.limitMs;
  for (;;) {
    const trace = await reader.read();
    if (!trace.spans.some(({ provisional }) => provisional) || Date.now() > deadline) return trace;
    await sleep(CATCH_UP.pollMs);
  }
}

/** The export at the end of a turn. When the receiver is up, it also sends what earlier ones could not. */
export async function exportAutomatically(dir: string, id: string, destination: Destination): Promise<void> {
  const url = tracesUrl(destination.endpoint);
  const backlog = listUnsent(dir).filter((unsent) => unsent.url === url && unsent.id !== id);
  for (const due of [{ id, content: destination.content === true }, ...backlog]) {
    try {
      await exportTrace(await readCaughtUp(dir, due.id), { ...destination, dir, content: due.content });
    } catch (error) {
      noteUnsent(dir, { id: due.id, url, content: due.content, error: describeError(error) });
      return;
    }
  }
}
