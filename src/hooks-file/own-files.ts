import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { isObject, type JsonObject, tryParseJson } from '../protocol/json.js';
import { type OwnFile, ownFile } from './places.js';

const FORMAT_VERSION = 1;

/** Undefined when the file is absent, damaged or of another version: each can be made again. */
export function readOwnJson<Content>(projectDir: string, name: OwnFile): Content | undefined {
  try {
    const content = tryParseJson(readFileSync(ownFile(projectDir, name), 'utf8'));
    return isObject(content) && content.version === FORMAT_VERSION ? (content as Content) : undefined;
  } catch {
    return undefined;
  }
}

export function writeOwnJson(projectDir: string, name: OwnFile, content: object, mode?: number): void {
  const document: JsonObject = { version: FORMAT_VERSION, ...content };
  writeOwnFile(projectDir, name, `${JSON.stringify(document, null, 2)}\n`, mode);
}

/** In one step, since hooks that start at the same time read these files. It loads no package, as they call it too. */
export function writeOwnFile(projectDir: string, name: OwnFile, content: string | Buffer, mode = 0o644): void {
  const file = ownFile(projectDir, name);
  const draft = `${file}.${process.pid}.${Date.now()}`;
  writeFileSync(draft, content, { mode, flag: 'wx' });
  renameSync(draft, file);
}
