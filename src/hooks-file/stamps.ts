import { statSync } from 'node:fs';

/** For each file, a text that changes whenever the file does. */
export type Stamps = Record<string, string>;

export function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}` : 'absent';
}

export function areFresh(stamps: Stamps): boolean {
  return Object.entries(stamps).every(([file, stamp]) => stampOf(file) === stamp);
}
