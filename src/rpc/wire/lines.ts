import { LIMITS } from '../../protocol/limits.js';

/** The largest event fits, with room for what surrounds it. */
export const LINE_BYTES = 2 * LIMITS.eventBytes;

const NEWLINE = 0x0a;

/** Cuts bytes into lines. `node:readline` would hold a line of any length, and hide bytes that are not UTF-8. */
export class LineSplitter {
  #parts: Buffer[] = [];
  #size = 0;

  constructor(
    private readonly onLine: (line: Buffer) => void,
    private readonly onTooLong: () => void,
  ) {}

  add(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      this.endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
  }

  /** Call it at the end of the input too, since the last line may lack its newline. */
  endLine(): void {
    const parts = this.#parts;
    this.#parts = [];
    this.#size = 0;
    if (parts.length > 0) this.onLine(Buffer.concat(parts));
  }

  /** A line is reported as it passes the limit, and the rest of it is thrown away. */
  #keep(part: Buffer): void {
    if (this.#size > LINE_BYTES) return;
    this.#size += part.length;
    this.#parts.push(part);
    if (this.#size <= LINE_BYTES) return;
    this.#parts = [];
    this.onTooLong();
  }
}
