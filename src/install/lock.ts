import { HookwrightError } from '../protocol/diagnostic.js';

const POLL_MS = 50;
const USUAL_WAIT_MS = 60_000;

/** Lets our own processes take turns at a path, whose folder must exist. The lock of one that was killed lapses in 10 s. */
export async function withLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  waitMs = USUAL_WAIT_MS,
): Promise<Result> {
  const { lock } = await import('proper-lockfile');
  // The package ends the process on this signal unless someone else listens, and a failed write is better reported.
  if (process.listenerCount('SIGXFSZ') < 2) process.on('SIGXFSZ', () => {});
  const deadline = Date.now() + waitMs;
  for (;;) {
    // A holder that stalls for long loses its lock. That is no reason to crash, since each write is checked anyway.
    const release = await lock(path, { realpath: false, onCompromised: () => {} }).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOCKED') throw error;
      },
    );
    if (release)
      return Promise.resolve()
        .then(work)
        .finally(() => release().catch(() => {}));
    if (Date.now() > deadline)
      throw new HookwrightError('unwritable-file', 'Another process is still changing this.', 'Try again.', {
        file: path,
      });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
