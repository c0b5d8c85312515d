import type { Readable, Writable } from 'node:stream';

/** Generous, so that a client that writes all its requests before it reads does not get stuck. */
const MOST_UNSENT = 16 * 1024 * 1024;

/** Writes lines to the client, and stops reading from one that has fallen far behind. */
export class Output {
  /** A probe has begun a line that no message has finished. */
  isMidLine = false;

  constructor(
    private readonly stream: Writable,
    private readonly input: Readable,
  ) {
    stream.on('drain', () => input.resume());
  }

  send(json: string): void {
    this.isMidLine = false;
    this.stream.write(`${json}\n`);
    if (this.stream.writableLength > MOST_UNSENT) this.input.pause();
  }

  /** Only a write shows whether a pipe still has a reader. A space before the next message changes no JSON. */
  probe(): void {
    if (this.stream.writableLength > 0) return;
    this.isMidLine = true;
    this.stream.write(' ');
  }

  /** Resolves when all has been written, or has failed to be. */
  flush(): Promise<void> {
    return new Promise((resolve) => this.stream.write('', () => resolve()));
  }
}
