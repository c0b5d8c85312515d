import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { isWithin } from '../../common/paths.js';
import { findPlaces } from '../../config/places.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { traceDir } from '../../trace/capture/store.js';
import { type CatalogueEntry, catalogue, findConversation } from '../../trace/read/catalogue.js';
import { requireFiles } from '../../trace/read/read-trace.js';
import { ConversationReader } from '../../trace/read/reader.js';
import type { Trace } from '../../trace/types.js';
import { readJsonLines } from '../../transcript/json-lines.js';
import { transcriptDir } from '../../transcript/locations.js';
import { addCommonFlags, type CommonFlags, projectDirOf } from '../flags.js';

export interface SourceFlags extends CommonFlags {
  transcript?: string;
  hooks?: string;
}

export const HOW_TO_RECORD = 'Run `hookwright trace install` and start Claude Code, or name a file with --transcript.';

export function addSourceFlags(command: Command): Command {
  return addCommonFlags(command)
    .argument('[id]', "a conversation's id, or the start of it (default: the latest)")
    .option('--transcript <file>', 'read this transcript, and those of its subagents')
    .option('--hooks <file>', 'read this file of hook records');
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Every captured conversation, and this project's transcripts. */
export function knownConversations(flags: CommonFlags): CatalogueEntry[] {
  return catalogue(traceDir(), transcriptDir(findPlaces({ projectDir: projectDirOf(flags) })));
}

/** Passes over files in which nothing happened. With `--project`, also over conversations that ran elsewhere. */
export function isWanted(flags: CommonFlags): (trace: Trace) => boolean {
  const folder = flags.project === undefined ? undefined : projectDirOf(flags);
  return ({ cwd, end }) => end > 0 && (folder === undefined || isWithin(cwd ?? '', folder));
}

/** Reads conversations one at a time, the latest first. */
export async function* readConversations(
  flags: CommonFlags,
): AsyncGenerator<{ reader: ConversationReader; trace: Trace }> {
  const accepts = isWanted(flags);
  for (const entry of knownConversations(flags)) {
    const reader = new ConversationReader(entry);
    const trace = await reader.read();
    if (accepts(trace)) yield { reader, trace };
  }
}

/** The conversation that the user named, by id or by its files. */
export function namedConversation(id: string | undefined, flags: SourceFlags): CatalogueEntry | undefined {
  const [transcript, records] = [flags.transcript, flags.hooks].map((file) =>
    file === undefined ? file : resolve(file),
  );
  const named = requireFiles({ records, transcript });
  const file = transcript ?? records;
  if (file === undefined) return id === undefined ? undefined : findConversation(knownConversations(flags), id);
  const name = basename(file, '.jsonl');
  if (id === undefined || records) return { name, modified: 0, id, ...named };
  return { ...findConversation(knownConversations(flags), id), transcript };
}

/** A reader of the named conversation, or else of the latest. `mayBeEmpty` is for files that are yet to be written. */
export async function chooseConversation(
  id: string | undefined,
  flags: SourceFlags,
  mayBeEmpty = false,
): Promise<ConversationReader> {
  const named = namedConversation(id, flags);
  if (!named) {
    for await (const { reader } of readConversations(flags)) return reader;
    throw new HookwrightError('no-conversation', 'There is no conversation to show.', HOW_TO_RECORD);
  }
  const reader = new ConversationReader(named);
  const loss = (await reader.read()).diagnostics.find(({ line }) => line !== undefined);
  const file = named.transcript ?? named.records ?? '';
  if (!reader.isEmpty || mayBeEmpty || (!loss && (await isCutShort(file)))) return reader;
  throw new HookwrightError(
    'no-conversation',
    `There is no conversation in this file.${loss ? ` ${loss.message}` : ''}`,
    'Give a Claude Code transcript with --transcript, and hook records with --hooks.',
    loss ?? { file },
  );
}

/** Whether a file may be a transcript that has not yet got as far as its first message. */
async function isCutShort(file: string): Promise<boolean> {
  for await (const { value } of readJsonLines(file)) {
    return value ? 'type' in value : (await readFile(file, 'utf8')).trimStart().startsWith('{');
  }
  return true;
}
