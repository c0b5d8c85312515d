import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isDocument, parseJsonDocument, positionsIn } from '../config/document.js';
import { readConfigFile } from '../config/files.js';
import { applyDamage, parseHooks } from '../config/parse-hooks.js';
import type { Places } from '../config/places.js';
import { type Diagnostic, diagnose, HookwrightError, locate } from '../protocol/diagnostic.js';
import { isObject } from '../protocol/json.js';
import { findRepeatedKey, type IsOurs, replaceOurHooks, type Wiring } from './edit-hooks.js';

export type Scope = 'local' | 'project' | 'user';

export function settingsFileOf(scope: Scope, { projectDir, userDir }: Places): string {
  return scope === 'user'
    ? join(userDir, 'settings.json')
    : join(projectDir, '.claude', scope === 'local' ? 'settings.local.json' : 'settings.json');
}

export interface SettingsChange {
  file: string;
  before: string;
  after: string;
}

function refuse({ rule, message, fix, ...location }: Diagnostic): HookwrightError {
  return new HookwrightError(rule, `${message} The file was left as it is.`, fix, location);
}

/** Works out what wiring `wanted` changes in a file, and writes nothing. A file in which the hooks could not run is refused. */
export function planSettingsChange(file: string, isOurs: IsOurs, wanted: readonly Wiring[]): SettingsChange {
  const before = readConfigFile(file) ?? '';
  if (typeof before !== 'string') throw refuse(before);
  const document = parseJsonDocument(file, before);
  if (!isDocument(document)) throw refuse(document);

  const hazard = findHazard(file, before);
  if (hazard) throw refuse(hazard);

  const { hooks = {} } = document.value;
  const inTheWay = isObject(hooks)
    ? wanted
        .map(({ event }) => ['hooks', event])
        .find(([, event = '']) => event in hooks && !Array.isArray(hooks[event]))
    : ['hooks'];
  if (inTheWay && wanted.length > 0) {
    const diagnostic = diagnose(
      'error',
      'invalid-hooks',
      `"${inTheWay.join('.')}" has the wrong type.`,
      'Run `hookwright check` and correct it first.',
    );
    throw refuse(locate(diagnostic, document.locate(inTheWay)));
  }
  const { problems } = applyDamage([parseHooks(document, ['hooks'], hooks, { kind: 'local' })], 'file', false);
  const fatal = problems.find(({ diagnostic }) => diagnostic.rule === 'hooks-dropped');
  if (fatal && wanted.length > 0) throw refuse(fatal.diagnostic);
  return { file, before, after: replaceOurHooks(before, isOurs, wanted) };
}

/** What an edit would destroy or miss: bytes that are not UTF-8, and a second key that hides the first. */
function findHazard(file: string, text: string): Diagnostic | undefined {
  const at = positionsIn(file, text);
  if (text.includes('\uFFFD') && !isUtf8(readFileSync(file))) {
    return locate(
      diagnose('error', 'invalid-json', 'The file is not UTF-8 text.', 'Save it as UTF-8.'),
      at(text.indexOf('\uFFFD')),
    );
  }
  const repeated = findRepeatedKey(text);
  if (repeated === undefined) return undefined;
  return locate(
    diagnose('error', 'repeated-key', 'This key hides an earlier one of the same name.', 'Merge the two.'),
    at(repeated),
  );
}

export async function applySettingsChange({ file, before, after }: SettingsChange, mode?: number): Promise<void> {
  if (after !== before) await rewriteFile(file, after, mode);
}

/** Replaces a file's text in one step, keeping its BOM, its permissions and any symbolic link to it. */
export async function rewriteFile(file: string, text: string, mode?: number): Promise<void> {
  const bom = existsSync(file) && readFileSync(file, 'utf8').startsWith('\uFEFF') ? '\uFEFF' : '';
  mkdirSync(dirname(file), { recursive: true });
  await writeFileAtomic(file, bom + text, mode === undefined ? {} : { mode });
}
