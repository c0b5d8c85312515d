import { type Command, Option } from 'commander';
import { type Diagnostic, HookwrightError } from '../../protocol/diagnostic.js';
import { plural } from '../../protocol/text.js';
import { noteFailure, traceDir } from '../../trace/capture/store.js';
import { exportAutomatically } from '../../trace/export/automatic.js';
import { tracesUrl } from '../../trace/export/destination.js';
import { type ExportResult, exportTrace } from '../../trace/export/export-trace.js';
import type { Trace } from '../../trace/types.js';
import { collect } from '../flags.js';
import { renderDiagnostics } from '../render/diagnostics.js';
import { print, printJson } from '../terminal.js';
import { addSourceFlags, chooseConversation, readConversations, type SourceFlags, wholeNumber } from './choose.js';
import { addDestinationFlags, type DestinationFlags, destinationOf } from './destination.js';
import { oneLine } from './render-tree.js';

interface ExportFlags extends SourceFlags, DestinationFlags {
  header?: string[];
  timeout: number;
  all?: boolean;
  unfinished?: boolean;
  /** Set by the capture hook, whose child has no terminal. */
  automatic?: boolean;
}

export function defineExport(command: Command): void {
  addDestinationFlags(addSourceFlags(command), 'an OTLP/HTTP receiver (default: HOOKWRIGHT_OTLP_ENDPOINT)')
    .option('--header <name=value>', 'a request header; repeatable', collect)
    .option('--timeout <seconds>', 'how long one request is tried', wholeNumber(1, 300), 10)
    .addOption(new Option('--all', 'every conversation that `trace list` knows').conflicts(['transcript', 'hooks']))
    .option('--unfinished', 'also send work that has not finished, as after a crash')
    .addOption(new Option('--automatic').hideHelp())
    .action((id: string | undefined, flags: ExportFlags) =>
      flags.automatic && id ? exportInBackground(id, flags) : exportNow(id, flags),
    );
}

async function exportInBackground(id: string, flags: ExportFlags): Promise<void> {
  try {
    await exportAutomatically(traceDir(), id, { ...destinationOf(flags), timeoutMs: flags.timeout * 1000 });
  } catch (error) {
    noteFailure(traceDir(), 'Automatic export', error);
  }
}

async function* chosenTraces(id: string | undefined, flags: ExportFlags): AsyncGenerator<Trace> {
  if (flags.all && id !== undefined)
    throw new HookwrightError('usage', 'An id and --all cannot be used together.', 'Leave one out.');
  if (flags.all) for await (const { trace } of readConversations(flags)) yield trace;
  else yield (await chooseConversation(id, flags)).read();
}

async function exportNow(id: string | undefined, flags: ExportFlags): Promise<void> {
  const destination = destinationOf(flags, flags.header);
  const endpoint = tracesUrl(destination.endpoint);
  const options = { ...destination, timeoutMs: flags.timeout * 1000, unfinished: flags.unfinished };
  const conversations: ExportResult[] = [];
  const diagnostics: Diagnostic[] = [];
  for await (const trace of chosenTraces(id, flags)) {
    conversations.push(await exportTrace(trace, options));
    diagnostics.push(...trace.diagnostics);
  }
  const sent = conversations.reduce((sum, result) => sum + result.sent, 0);
  if (flags.json) return printJson({ endpoint, sent, conversations, diagnostics });
  print([
    `Sent ${plural(sent, 'span')} to ${endpoint}, ${flags.content ? 'with' : 'without'} content.`,
    ...conversations.map(renderResult),
    ...renderDiagnostics('Notes', diagnostics),
  ]);
}

function renderResult({ id, sent, alreadySent, heldBack }: ExportResult): string {
  const held = heldBack > 0 ? `, ${heldBack} held back until they finish (--unfinished sends them now)` : '';
  return `  ${oneLine(id, 100)}: ${sent} sent, ${alreadySent} sent before${held}`;
}
