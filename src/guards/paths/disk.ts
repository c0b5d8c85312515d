// All that the guards ask of the file system about a path.
import { type Dirent, existsSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isLink } from '../../common/links.js';
import { hasWildcard, matchesName, namesOf, shellMatches } from './match.js';

/** As many as Linux follows. */
const MOST_LINKS = 40;

const BUILD_FOLDER =
  /^(?:node_modules|dist|build|out|target|coverage|__pycache__|\.(?:next|nuxt|turbo|cache|venv|pytest_cache))$/;

export const isBuildFolder = (name: string): boolean => BUILD_FOLDER.test(name);

export const isFolder = (path: string): boolean => existsSync(`${path}/`);

/** Where an absolute path leads, also when its end is yet to be made. */
export function realPath(path: string, links = { left: MOST_LINKS }): string {
  const found = existingPath(path);
  if (found !== undefined || dirname(path) === path) return found ?? path;
  const folder = realPath(dirname(path), links);
  const place = join(folder, basename(path));
  if (!isLink(place) || links.left-- <= 0) return place;
  const target = readlinkSync(place);
  return realPath(target.startsWith('/') ? target : `${folder}/${target}`, links);
}

function existingPath(path: string): string | undefined {
  try {
    return existsSync(path) ? realpathSync.native(path) : undefined;
  } catch {
    // `/dev/stdin` is there, but may lead to a pipe, which has no path.
    return undefined;
  }
}

/** Deleting or moving a link acts on the link, unless a slash follows it. */
export function realEntry(path: string): string {
  return /\/\.{0,2}$/.test(path) ? realPath(path) : join(realPath(dirname(path)), basename(path));
}

/** How many more entries of folders may be looked at for one event. Below zero, some matches were missed. */
export interface Allowance {
  entries: number;
}

export const newAllowance = (): Allowance => ({ entries: 20_000 });

/** What an absolute glob matches now. `**` does not enter links, build folders or `.git`. */
export function expandGlob(glob: string, allowance: Allowance): string[] {
  const names = namesOf(glob);
  let paths = [''];
  for (const [index, name] of names.entries()) {
    // After `**` the glob is mostly from `find`, which gives a leading dot no special place.
    const matches = names[index - 1] === '**' ? matchesName : shellMatches;
    paths = paths.flatMap((folder) => {
      if (name === '**') return foldersUnder(folder, allowance);
      if (!hasWildcard(name)) return `${folder}/${name}`;
      const entries = entriesOf(folder, allowance).filter((entry) => matches(name, entry.name));
      return entries.map((entry) => `${folder}/${entry.name}`);
    });
  }
  return paths.filter((path) => existsSync(path));
}

function foldersUnder(top: string, allowance: Allowance): string[] {
  const folders = isBuildFolder(basename(top)) ? [] : [top];
  for (const folder of folders) {
    for (const entry of entriesOf(folder, allowance)) {
      if (entry.isDirectory() && entry.name !== '.git' && !isBuildFolder(entry.name))
        folders.push(`${folder}/${entry.name}`);
    }
  }
  return folders;
}

function entriesOf(folder: string, allowance: Allowance): Dirent[] {
  if (--allowance.entries < 0) return [];
  try {
    const entries = readdirSync(folder || '/', { withFileTypes: true });
    allowance.entries -= entries.length;
    return entries;
  } catch {
    // The command could not list it either.
    return [];
  }
}
