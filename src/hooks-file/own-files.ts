import { readFileSync, statSync } from 'node:fs';
import { replaceFile } from '../common/replace-file.js';
import { describeError, HookwrightError } from '../protocol/diagnostic.js';
import { isObject, type JsonObject, tryParseJson } from '../protocol/json.js';
import { type OwnFile, ownFile } from './places.js';

const FORMAT_VERSION = 1;

/** Undefined when the file is absent, damaged or of another version: each can be made again. */
export function readOwnJson<Content>(projectDir: string, name: OwnFile): Content | undefined {
  try {
    const file = ownFile(projectDir, name);
    // Reading a named pipe would wait for ever.
    const content = statSync(file).isFile() ? tryParseJson(readFileSync(file, 'utf8')) : undefined;
    return isObject(content) && content.version === FORMAT_VERSION ? (content as Content) : undefined;
  } catch {
    return undefined;
  }
}

export function writeOwnJson(projectDir: string, name: OwnFile, content: object, mode?: number): void {
  const document: JsonObject = { version: FORMAT_VERSION, ...content };
  writeOwnFile(projectDir, name, `${JSON.stringify(document, null, 2)}\n`, mode);
}

/** It is replaced in one step, since hooks that start at the same time read these files. */
export function writeOwnFile(projectDir: string, name: OwnFile, content: string | Buffer, mode?: number): void {
  const file = ownFile(projectDir, name);
  try {
    replaceFile(file, content, { mode });
  } catch (error) {
    const message = `Writing failed (${describeError(error)}).`;
    throw new HookwrightError('unwritable-file', message, 'Check the free space and the permissions.', { file });
  }
}
