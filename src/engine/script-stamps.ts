import { readdirSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { type Stamps, stampOf } from '../common/stamps.js';
import { findProgram } from '../process/find-program.js';
import type { ProcessRequest } from '../process/types.js';

const MOST_WORDS = 100;
const MOST_NEIGHBOURS = 50;
const WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"';|&<>()])+/g;
const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|pl|php|(?:ba|z)?sh)$/;

/**
 * Stamps the files that a process may have read as it started: each word of its command as a path, and the scripts of
 * the same language beside one, which it may have imported. A word that is no path only costs a look.
 */
export function stampScripts({ file, args, cwd, env }: Pick<ProcessRequest, 'file' | 'args' | 'cwd' | 'env'>): Stamps {
  const expand = (word: string): string =>
    word
      .replace(/^~(?=\/)/, '$HOME')
      .replace(/["']|\\(.)/g, '$1')
      .replace(
        /\$\{(\w+)(?::?-([^}]*))?\}|\$(\w+)/g,
        (_, braced?: string, usual?: string, bare?: string) => env[braced ?? bare ?? ''] || (usual ?? ''),
      );
  const line = args[0] === '-c' ? args[1] : undefined;
  // A line may send output to a file, and that is no change to the hook.
  const words = (
    line === undefined ? [file, ...args] : (line.replace(/>+\s*\S+/g, '').match(WORD) ?? []).map(expand)
  ).slice(0, MOST_WORDS);
  const folders = [cwd, ...words.filter((_, index) => words[index - 1] === 'cd').map((folder) => resolve(cwd, folder))];
  const paths = words.flatMap((word) => [
    ...folders.map((folder) => resolve(folder, word)),
    ...(word.includes('/') ? [] : (findProgram(word, env.PATH) ?? [])),
  ]);
  const all = [cwd, ...paths, ...paths.filter((path) => SCRIPT.test(path)).flatMap(neighboursOf)];
  return Object.fromEntries(all.map((path) => [path, stampOf(path)]));
}

function neighboursOf(script: string): string[] {
  try {
    const names = readdirSync(dirname(script)).filter((name) => extname(name) === extname(script));
    return names.slice(0, MOST_NEIGHBOURS).map((name) => join(dirname(script), name));
  } catch {
    return [];
  }
}
