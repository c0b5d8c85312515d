import { type Diagnostic, describeError, diagnose, HookwrightError } from '../protocol/diagnostic.js';
import type { Current, Handlers } from './answer.js';
import type { Compiled } from './evaluate.js';
import { findUnwired, readInstalled } from './installed.js';
import { readOwnJson, writeOwnJson } from './own-files.js';
import { hooksFileOf } from './places.js';
import { areFresh, isOfEmptyFile } from './stamps.js';

export interface Loader<Code extends Handlers> {
  compile(file: string): Promise<Compiled>;
  start(compiled: Compiled): Promise<Code>;
}

const MOST_COMPILES = 3;

/** Starts the hooks file as it is now. If that fails, starts the last version that loaded, so that its guards stay up. */
export async function loadLatest<Code extends Handlers>(
  projectDir: string,
  loader: Loader<Code>,
): Promise<Current<Code>> {
  const { handlers, notices } = await startLatest(projectDir, loader);
  return { handlers, notices: [...notices, ...findUnwired(handlers.declarations, readInstalled(projectDir))] };
}

async function startLatest<Code extends Handlers>(
  projectDir: string,
  { compile, start }: Loader<Code>,
): Promise<Current<Code>> {
  const file = hooksFileOf(projectDir);
  const saved = readOwnJson<Compiled>(projectDir, 'compiled.json');
  if (saved?.file === file && saved.hasImportStamps && areFresh(saved.stamps))
    return { handlers: await start(saved), notices: [] };
  try {
    const compiled = await compileAtRest(projectDir, compile);
    const handlers = await start(compiled);
    return { handlers, notices: saveAsLastGood(projectDir, compiled) };
  } catch (error) {
    if (!saved) throw error;
    // Under the launcher the compiler is in another bundle with its own copy of the class, so `instanceof` would fail.
    const { diagnostic = diagnose('error', 'load-error', `${describeError(error)}.`) } =
      error as Partial<HookwrightError>;
    const notice = { ...diagnostic, message: `${diagnostic.message} The last version that loaded is still in use.` };
    return { handlers: await start(saved), notices: [notice] };
  }
}

/** Compiles a version that may become the last good one, so none of its files must have been caught half written. */
export async function compileAtRest(projectDir: string, compile: Loader<Handlers>['compile']): Promise<Compiled> {
  const file = hooksFileOf(projectDir);
  for (let tries = 0; tries < MOST_COMPILES; tries++) {
    const compiled = await compile(file);
    if (!areFresh(compiled.stamps)) continue;
    const saved = readOwnJson<Compiled>(projectDir, 'compiled.json');
    if (saved?.file === file) refuseEmptied(compiled, saved);
    return compiled;
  }
  throw new HookwrightError('change-not-taken', 'The hooks keep changing while they are compiled.', undefined, {
    file,
  });
}

/** An editor empties a file before it writes, and an empty import compiles without the guards that it held. */
function refuseEmptied({ stamps }: Compiled, saved: Compiled): void {
  const isSuspect = (path: string): boolean =>
    path in saved.stamps ? !isOfEmptyFile(saved.stamps[path]) : !path.includes('node_modules');
  const file = Object.keys(stamps).find((path) => isOfEmptyFile(stamps[path]) && isSuspect(path));
  if (file === undefined) return;
  const fix = 'If it is meant to hold nothing, write `export {};` in it.';
  throw new HookwrightError('change-not-taken', 'This import is empty, perhaps half written.', fix, { file });
}

/** A folder that cannot be written to costs time, and must not cost the event its handlers. */
function saveAsLastGood(projectDir: string, compiled: Compiled): Diagnostic[] {
  try {
    writeOwnJson(projectDir, 'compiled.json', compiled);
    return [];
  } catch (error) {
    const { diagnostic } = error as HookwrightError;
    const message = `${diagnostic.message} The hooks are compiled again for each event.`;
    return [{ ...diagnostic, severity: 'warning', rule: 'cache-unwritable', message }];
  }
}
