import { existsSync } from 'node:fs';
import { type Diagnostic, diagnose, locate } from '../../protocol/diagnostic.js';
import { plural } from '../../protocol/text.js';
import { readJsonLines } from '../../transcript/json-lines.js';
import { failuresFile } from '../capture/store.js';
import { listUnsent } from '../export/backlog.js';

async function notedFailures(file: string): Promise<Diagnostic[]> {
  const messages: unknown[] = [];
  if (existsSync(file)) for await (const { value } of readJsonLines(file)) messages.push(value?.message);
  if (messages.length === 0) return [];
  const message = `${plural(messages.length, 'failure')} in the background. The latest: ${messages.at(-1)}`;
  return [locate(diagnose('warning', 'trace-failure', message, 'Once the cause is gone, delete this file.'), { file })];
}

/** What went wrong in capture and automatic export, neither of which may print. */
export async function storeProblems(dir: string): Promise<Diagnostic[]> {
  const unsent = listUnsent(dir).map(({ id, url, error }) =>
    diagnose(
      'warning',
      'export-failed',
      `The automatic export of ${id} failed: ${error}`,
      `The next one tries again. To try now, run \`hookwright trace export ${id} --endpoint ${url}\`.`,
    ),
  );
  return [...(await notedFailures(failuresFile(dir))), ...unsent];
}
