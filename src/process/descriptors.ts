import { closeSync, openSync } from 'node:fs';

/** Both ends of three pipes, and of the one through which the child reports a failed start. */
const NEEDED = 8;

export function isShortage(code: string | undefined): boolean {
  return code === 'EMFILE' || code === 'ENFILE';
}

/** Throws when too few descriptors are free for a start. Node itself would leak those that it got before it ran out. */
export function checkDescriptors(): void {
  if (process.platform === 'win32') return;
  const opened: number[] = [];
  try {
    while (opened.length < NEEDED) opened.push(openSync('/dev/null', 'r'));
  } catch (error) {
    if (isShortage((error as NodeJS.ErrnoException).code)) throw error;
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
