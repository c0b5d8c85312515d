import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isKnown } from '../../shell/flow/program.js';

/** The parts of the standard library that hooks use. */
const STANDARD = new Set(
  `__future__ abc argparse ast asyncio atexit base64 collections concurrent configparser contextlib copy csv dataclasses datetime
  difflib enum errno fcntl fnmatch functools getpass glob hashlib http importlib inspect io itertools json logging math msvcrt
  operator os pathlib platform posixpath random re select shlex shutil signal socket sqlite3 ssl stat string struct subprocess sys
  tempfile textwrap threading time tomllib traceback types typing unicodedata urllib uuid warnings`.split(/\s+/),
);

export const isStandardModule = (name: string): boolean => STANDARD.has(name.replace(/\..*/, ''));

/** The file of a module of the author's. A name that starts with dots is taken from the importer's folder. */
export function findModule(
  name: string,
  folder: string | undefined,
  searchPath: readonly string[],
): string | undefined {
  if (isStandardModule(name)) return undefined;
  const [, dots = '', rest = ''] = /^(\.*)(.*)$/s.exec(name) ?? [];
  const roots = dots && folder ? [join(folder, '../'.repeat(dots.length - 1))] : searchPath;
  return roots
    .filter(isKnown)
    .map((root) => join(root, ...rest.split('.')))
    .flatMap((path) => [`${path}.py`, join(path, '__init__.py')])
    .find((file) => existsSync(file));
}
