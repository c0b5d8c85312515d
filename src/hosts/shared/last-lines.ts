import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';

/** An entry may hold a tool's output, which agents cap well below this. */
const TAIL_BYTES = 8 * 1024 * 1024;

/** The end of an agent's own transcript. The first line may be cut short. */
export function lastLinesOf(file: string): string[] {
  if (!existsSync(file)) return [];
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(descriptor, tail, { position: size - tail.length });
    return tail.toString().split('\n');
  } finally {
    closeSync(descriptor);
  }
}
