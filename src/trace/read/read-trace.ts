import { statSync } from 'node:fs';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { type StoreOptions, traceDir } from '../capture/store.js';
import type { Conversation, Trace } from '../types.js';
import { catalogue, findConversation, overviewOf } from './catalogue.js';
import { type ConversationFiles, ConversationReader } from './reader.js';

/** Refuses files that a caller named but that are not there. */
export function requireFiles(files: ConversationFiles): ConversationFiles {
  for (const file of [files.records, files.transcript]) {
    if (file !== undefined && !statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new HookwrightError('no-such-file', 'This is not a file.', 'Check the path.', { file });
  }
  return files;
}

/** Reads a captured conversation by its id, or any conversation from its files. */
export async function readTrace(
  source: string | ConversationFiles,
  { dir = traceDir() }: StoreOptions = {},
): Promise<Trace> {
  const files = typeof source === 'string' ? findConversation(catalogue(dir), source) : requireFiles(source);
  return new ConversationReader(files).read();
}

/** The captured conversations, the latest first. */
export async function listConversations({ dir = traceDir() }: StoreOptions = {}): Promise<Conversation[]> {
  const conversations: Conversation[] = [];
  for (const entry of catalogue(dir)) conversations.push(overviewOf(await new ConversationReader(entry).read()));
  return conversations;
}
