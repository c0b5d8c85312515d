import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../common/lists.js';
import { listFolder } from '../config/files.js';
import { HookwrightError } from '../protocol/diagnostic.js';
import { RECORDS_SUFFIX } from './capture/store.js';

const UNIT_MS: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

export function parseAge(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text) ?? [];
  const unitMs = UNIT_MS[unit];
  if (unitMs === undefined)
    throw new HookwrightError('invalid-option', `"${text}" is not an age.`, 'Write it like 90m, 12h, 30d or 4w.');
  return Number(amount) * unitMs;
}

export interface Stale {
  /** The conversations that have records among the files. */
  conversations: string[];
  files: string[];
  bytes: number;
}

/** A conversation is as old as its last record, and the notes of its exports go with it. */
export function findStale(dir: string, before: number): Stale {
  const files = listFolder(dir).flatMap((name) => {
    const stats = statSync(join(dir, name), { throwIfNoEntry: false });
    const stem = /^([\w-]+)\.(?:jsonl|log|\w+\.(?:sent|unsent|lock))$/.exec(name)?.[1];
    return stats?.isFile() ? [{ name, stem, stats, hasRecords: name === stem + RECORDS_SUFFIX }] : [];
  });
  const stale = [...groupBy(files, ({ stem }) => stem).values()].flatMap((own) => {
    const records = own.filter(({ hasRecords }) => hasRecords);
    return (records.length > 0 ? records : own).every(({ stats }) => stats.mtimeMs < before) ? own : [];
  });
  return {
    conversations: stale.flatMap(({ stem, hasRecords }) => (stem && hasRecords ? [stem] : [])),
    files: stale.map(({ name }) => join(dir, name)),
    bytes: stale.reduce((sum, { stats }) => sum + stats.size, 0),
  };
}

export function removeStale({ files }: Stale): void {
  for (const file of files) rmSync(file, { force: true });
}
