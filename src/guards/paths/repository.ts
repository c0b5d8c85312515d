// What the guards need to know of git, read from its files, since starting it would take longer than all else.

import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findGitRoot } from '../../common/git-root.js';
import { readText } from '../../common/read-text.js';
import { isFolder, realPath } from './disk.js';

/** The folder with the refs and objects, if `folder` is the top of a linked worktree. */
function sharedFolderOf(folder: string): string | undefined {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit) || isFolder(dotGit)) return undefined;
  const own = resolve(folder, textOf(dotGit).replace('gitdir:', '').trim());
  return basename(dirname(own)) === 'worktrees' ? realPath(dirname(dirname(own))) : undefined;
}

/** The main checkout, if `folder` is the top of a linked worktree. For a bare repository it is the repository. */
export function mainCheckoutOf(folder: string): string | undefined {
  const shared = sharedFolderOf(folder);
  return shared !== undefined && basename(shared) === '.git' ? dirname(shared) : shared;
}

export function isBranch(name: string, cwd: string): boolean {
  const root = findGitRoot(cwd);
  if (root === undefined) return false;
  const shared = sharedFolderOf(root) ?? join(root, '.git');
  const packed = textOf(join(shared, 'packed-refs'));
  return [`refs/heads/${name}`, `refs/remotes/origin/${name}`, `refs/tags/${name}`].some((ref) => {
    return !name.includes('..') && (textOf(join(shared, ref)) !== '' || packed.includes(` ${ref}\n`));
  });
}

function textOf(file: string): string {
  return readText(file) ?? '';
}
