import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listFolder } from '../../config/files.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { fileStem, RECORDS_SUFFIX } from '../capture/store.js';
import type { Conversation, Trace } from '../types.js';
import type { ConversationFiles } from './reader.js';

export interface CatalogueEntry extends ConversationFiles {
  /** The file's name without its suffix, which for Claude Code is the conversation's id. */
  name: string;
  modified: number;
}

function entriesIn(folder: string, source: 'records' | 'transcript'): CatalogueEntry[] {
  return listFolder(folder).flatMap((name) => {
    const file = join(folder, name);
    const stats = name.endsWith(RECORDS_SUFFIX) ? statSync(file, { throwIfNoEntry: false }) : undefined;
    return stats ? [{ name: basename(name, RECORDS_SUFFIX), modified: stats.mtimeMs, [source]: file }] : [];
  });
}

/** The captured conversations, and those in a folder of transcripts that were never captured. The latest is first. */
export function catalogue(dir: string, transcriptFolder?: string): CatalogueEntry[] {
  const transcripts = transcriptFolder ? entriesIn(transcriptFolder, 'transcript') : [];
  const byName = new Map([...transcripts, ...entriesIn(dir, 'records')].map((entry) => [entry.name, entry]));
  return [...byName.values()].sort((a, b) => b.modified - a.modified);
}

/** The conversation with this id, or the only one whose id begins so. */
export function findConversation(entries: readonly CatalogueEntry[], id: string): CatalogueEntry {
  const exact = entries.find(({ name }) => name === fileStem(id));
  const [match, other] = exact ? [exact] : entries.filter(({ name }) => name.startsWith(id));
  if (!match)
    throw new HookwrightError(
      'unknown-conversation',
      `There is no conversation "${id}".`,
      'See `hookwright trace list`.',
    );
  if (other)
    throw new HookwrightError(
      'ambiguous-conversation',
      `"${id}" begins both ${match.name} and ${other.name}.`,
      'Give more of the id.',
    );
  return match;
}

export function overviewOf({ id, host, title, cwd, state, start, end, totals, changes }: Trace): Conversation {
  return { id, host, title, cwd, state, start, end, totals, changes };
}
