// What Claude Code did with each case. With a file, a later run asks it only about cases that it has not seen.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { readCases } from '../test/conformance/lib/sandbox.mjs';

export class Recordings {
  /** How many recordings this run had to make. */
  made = 0;
  #kept = new Map();
  #observe;
  #release;
  #file;

  constructor({ observe, release, file }) {
    this.#observe = observe;
    this.#release = release;
    this.#file = file;
    if (file && fs.existsSync(file)) for (const { key, recording } of readCases([file])) this.#kept.set(key, recording);
  }

  /** Gives what `observe` does, or `{ failure }` if Claude Code gave no result. Each `take` is a recording of its own. */
  async of(testCase, take) {
    const key = hash('sha256', JSON.stringify([this.#release, take, { ...testCase, name: undefined }]));
    if (!this.#kept.has(key)) this.#kept.set(key, this.#record(testCase, key));
    return this.#kept.get(key);
  }

  async #record(testCase, key) {
    this.made++;
    const recording = await this.#observe(testCase).catch((error) => ({ failure: error.message }));
    if (this.#file) fs.appendFileSync(this.#file, `${JSON.stringify({ key, recording })}\n`);
    return recording;
  }
}
