import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { describeError, HookwrightError } from '../protocol/diagnostic.js';
import type { JsonObject } from '../protocol/json.js';
import { readJsonLines } from './json-lines.js';

/** `version` is the release of Claude Code whose shape the lines have, and `entrypoint` says who wrote them. */
const STAMP = { isSidechain: false, userType: 'external', entrypoint: 'hookwright', version: '2.1.358' };

/** A conversation can hold secrets. */
const OWNER_ONLY = { mode: 0o600 };

export interface TranscriptWriter {
  readonly path: string;
  /** Stamps a line and chains it to the one before. It is in the file on return, so no hook can come too early. */
  append(line: JsonObject): void;
}

/** Creates a transcript in Claude Code's JSON Lines shape, or goes on with one that exists. */
export async function openTranscript(file: string): Promise<TranscriptWriter> {
  const path = resolve(file);
  let parentUuid = await prepare(path).catch((error: unknown) => {
    const message = `The transcript cannot be opened: ${describeError(error)}.`;
    throw new HookwrightError('transcript-unwritable', message, 'Give a file that can be written.', { file: path });
  });
  return {
    path,
    append(line) {
      const uuid = crypto.randomUUID();
      const stamped = { parentUuid, ...line, uuid, timestamp: new Date().toISOString(), ...STAMP };
      appendFileSync(path, `${JSON.stringify(stamped)}\n`, OWNER_ONLY);
      parentUuid = uuid;
    },
  };
}

/** Makes the file ready for its next line, and resolves to the id of its last. */
async function prepare(path: string): Promise<string | null> {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, '', OWNER_ONLY);
  let lastUuid: string | null = null;
  let isTorn = false;
  for await (const { value, isComplete } of readJsonLines(path)) {
    if (typeof value?.uuid === 'string') lastUuid = value.uuid;
    isTorn = !isComplete;
  }
  if (isTorn) appendFileSync(path, '\n');
  return lastUuid;
}
