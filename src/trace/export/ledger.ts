import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../../handlers/errors.js';
import { readJsonLines } from '../../transcript/json-lines.js';
import { appendLine, digest, fileStem, makePrivateFolder } from '../capture/store.js';

const LEDGER_VERSION = 1;
const LOCK_POLL_MS = 100;
/** A holder renews its lock with each batch, so one this old has lost its process, whoever has the pid now. */
const LOCK_EXPIRY_MS = 10 * 60_000;

/** The spans of one conversation that one receiver has accepted. */
export interface Ledger {
  sent: ReadonlySet<string>;
  add(spanIds: string[]): void;
}

/** What the names of the files about one conversation and one receiver begin with. */
export function exportStem(dir: string, conversationId: string, url: string): string {
  return join(dir, `${fileStem(conversationId)}.${digest(url, 12)}`);
}

function isAbandoned(lock: string): boolean {
  try {
    const pid = Number(readFileSync(lock, 'utf8'));
    if (pid > 0) process.kill(pid, 0);
    return Date.now() - statSync(lock).mtimeMs > LOCK_EXPIRY_MS;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

async function acquire(lock: string): Promise<void> {
  for (;;) {
    try {
      return writeFileSync(lock, String(process.pid), { flag: 'wx', mode: 0o600 });
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    else await sleep(LOCK_POLL_MS);
  }
}

async function readSent(file: string): Promise<Set<string>> {
  const sent = new Set<string>();
  if (!existsSync(file)) return sent;
  for await (const { value } of readJsonLines(file)) {
    if (Array.isArray(value?.spans)) for (const id of value.spans) sent.add(id);
  }
  return sent;
}

/** Exports of one conversation to one receiver take turns: the end of a turn and of its session start two at once. */
export async function withLedger<Result>(
  dir: string,
  conversationId: string,
  url: string,
  work: (ledger: Ledger) => Promise<Result>,
): Promise<Result> {
  const stem = exportStem(dir, conversationId, url);
  const [file, lock] = [`${stem}.sent`, `${stem}.lock`];
  makePrivateFolder(dir);
  await acquire(lock);
  try {
    return await work({
      sent: await readSent(file),
      add(spans) {
        appendLine(file, { v: LEDGER_VERSION, spans });
        utimesSync(lock, new Date(), new Date());
      },
    });
  } finally {
    rmSync(lock, { force: true });
  }
}
