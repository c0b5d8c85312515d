import { randomUUID } from 'node:crypto';
import { fstatSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryParseJson } from '../protocol/json.js';
import type { Turn } from '../sdk/chain.js';

// How far a handler process has come with a request. The parent looks only when the answer is slow to come:
// a message after each handler would wake it each time, and that costs more than most handlers do.

/** The journal's descriptor in the child. */
export const JOURNAL_FD = 4;

interface Entry {
  serial: number;
  turns: Turn[];
}

/** A file without a name, which is gone once both processes have closed it. */
export function openJournal(): number {
  const file = join(tmpdir(), `hookwright-${randomUUID()}`);
  const descriptor = openSync(file, 'wx+', 0o600);
  unlinkSync(file);
  return descriptor;
}

export function writeJournal(entry: Entry): void {
  writeSync(JOURNAL_FD, `${JSON.stringify(entry)}\n`, 0);
}

export function readJournal(descriptor: number, serial: number): Turn[] {
  const bytes = Buffer.alloc(fstatSync(descriptor).size);
  readSync(descriptor, bytes, 0, bytes.length, 0);
  const entry = tryParseJson(bytes.toString('utf8', 0, bytes.indexOf('\n'))) as Entry | undefined;
  return entry?.serial === serial ? entry.turns : [];
}
