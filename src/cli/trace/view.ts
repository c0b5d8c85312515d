import { resolve } from 'node:path';
import type { Command } from 'commander';
import { updateFile } from '../../install/update-file.js';
import { escapeControls, plural } from '../../protocol/text.js';
import { Feed } from '../../trace/view/feed.js';
import { renderPage } from '../../trace/view/page.js';
import { serveViewer } from '../../trace/view/server.js';
import { print, printJson, shortPath } from '../terminal.js';
import {
  addSourceFlags,
  chooseConversation,
  isWanted,
  knownConversations,
  namedConversation,
  type SourceFlags,
  wholeNumber,
} from './choose.js';

interface ViewFlags extends SourceFlags {
  out?: string;
  port: number;
  limit: number;
}

export function defineView(command: Command): void {
  addSourceFlags(command)
    .option('--out <file>', 'write one conversation as a self-contained HTML file')
    .option('--port <number>', 'the port on 127.0.0.1; 0 takes a free one', wholeNumber(0, 65_535), 0)
    .option('--limit <count>', 'how many of the latest conversations to list', wholeNumber(1, 1000), 20)
    .action((id: string | undefined, flags: ViewFlags) =>
      flags.out === undefined ? serve(id, flags) : save(id, flags, resolve(flags.out)),
    );
}

async function save(id: string | undefined, flags: ViewFlags, file: string): Promise<void> {
  const trace = await (await chooseConversation(id, flags)).read();
  await updateFile(file, () => renderPage(trace), 0o600);
  if (flags.json) return printJson({ file, id: trace.id, spans: trace.spans.length });
  print([
    `Wrote ${plural(trace.spans.length, 'span')} to ${escapeControls(shortPath(file))}.`,
    'It holds prompts and tool output: read it before you share it.',
  ]);
}

async function serve(id: string | undefined, flags: ViewFlags): Promise<void> {
  const named = namedConversation(id, flags);
  const feed = new Feed({
    entries: () => (named ? [named] : knownConversations(flags)),
    accepts: named ? () => true : isWanted(flags),
    limit: flags.limit,
  });
  const url = await serveViewer(feed, flags.port);
  if (flags.json) printJson({ url });
  else print([`Open ${url}`, 'Press Ctrl+C to stop.']);
}
