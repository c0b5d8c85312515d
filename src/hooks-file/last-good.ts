import { type Diagnostic, describeError, diagnose, type HookwrightError } from '../protocol/diagnostic.js';
import type { Current } from './answer.js';
import type { Compiled } from './evaluate.js';
import { findUnwired, readInstalled } from './installed.js';
import { readOwnJson, writeOwnJson } from './own-files.js';
import { hooksFileOf } from './places.js';
import { areFresh } from './stamps.js';

export interface Loader<Handlers> {
  compile(file: string): Promise<Compiled>;
  start(compiled: Compiled): Promise<Handlers>;
}

/** Starts the hooks file as it is now. If that fails, starts the last version that loaded, so that its guards stay up. */
export async function loadLatest<Handlers extends Current['handlers']>(
  projectDir: string,
  loader: Loader<Handlers>,
): Promise<{ handlers: Handlers; notices: Diagnostic[] }> {
  const { handlers, notices } = await startLatest(projectDir, loader);
  return { handlers, notices: [...notices, ...findUnwired(handlers.declarations, readInstalled(projectDir))] };
}

async function startLatest<Handlers>(
  projectDir: string,
  { compile, start }: Loader<Handlers>,
): Promise<{ handlers: Handlers; notices: Diagnostic[] }> {
  const file = hooksFileOf(projectDir);
  const saved = readOwnJson<Compiled>(projectDir, 'compiled.json');
  if (saved?.file === file && areFresh(saved.stamps)) return { handlers: await start(saved), notices: [] };
  try {
    const compiled = await compile(file);
    const handlers = await start(compiled);
    return { handlers, notices: saveAsLastGood(projectDir, compiled) };
  } catch (error) {
    // Not `instanceof`: under the launcher, the compiler is in another bundle with its own copy of the class.
    const { diagnostic } = error as Partial<HookwrightError>;
    if (!saved || !diagnostic) throw error;
    const notice = { ...diagnostic, message: `${diagnostic.message} The last version that loaded is still in use.` };
    return { handlers: await start(saved), notices: [notice] };
  }
}

/** A folder that cannot be written to costs time, and must not cost the event its handlers. */
function saveAsLastGood(projectDir: string, compiled: Compiled): Diagnostic[] {
  try {
    writeOwnJson(projectDir, 'compiled.json', compiled);
    return [];
  } catch (error) {
    const message = `The compiled hooks could not be saved (${describeError(error)}), so they are compiled again and again.`;
    return [diagnose('warning', 'cache-unwritable', message, 'Check the permissions.')];
  }
}
