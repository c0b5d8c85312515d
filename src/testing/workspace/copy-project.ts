import fs from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore from 'ignore';
import { isWithin } from '../../common/paths.js';
import { readConfigFile } from '../../config/files.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { megabytes } from '../../protocol/limits.js';

const MOST_FILES = 50_000;
const MOST_BYTES = 1024 ** 3;

/** Copies a project without `.git`. Installed packages and folders that git ignores are linked, since they are large. */
export function copyProject(project: string, copy: string): void {
  const gitignore = readConfigFile(join(project, '.gitignore'));
  const linked = ignore()
    .add(typeof gitignore === 'string' ? gitignore : '')
    .add(['node_modules', '!/.claude']);
  const size = { files: 0, bytes: 0 };

  const copyFolder = (folder: string): void => {
    fs.mkdirSync(join(copy, folder), { recursive: true });
    for (const entry of fs.readdirSync(join(project, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const [from, to] = [join(project, path), join(copy, path)];
      // The temporary folder may itself lie in the project.
      if (entry.name === '.git' || from === dirname(copy)) continue;
      if (entry.isSymbolicLink()) {
        const target = resolve(dirname(from), fs.readlinkSync(from));
        fs.symlinkSync(isWithin(target, project) ? join(copy, relative(project, target)) : target, to);
      } else if (entry.isDirectory()) {
        if (linked.ignores(`${path.replaceAll(sep, '/')}/`)) fs.symlinkSync(from, to, 'junction');
        else copyFolder(path);
      } else if (entry.isFile()) {
        size.bytes += fs.statSync(from).size;
        if (++size.files > MOST_FILES || size.bytes > MOST_BYTES) throw tooLarge(project);
        fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
      }
    }
  };
  copyFolder('');
}

function tooLarge(project: string): HookwrightError {
  return new HookwrightError(
    'project-too-large',
    `${project} is too large to copy: the limit is ${MOST_FILES.toLocaleString('en')} files and ${megabytes(MOST_BYTES)}.`,
    'List its large folders in its .gitignore, so that they are linked instead.',
  );
}

/** Writes a file in the copy, or removes it for `null`. It never follows a link, which could lead back to the project. */
export function placeFile(copy: string, path: string, content: string | null): void {
  const file = join(copy, path);
  makeOwnFolder(copy, dirname(path));
  fs.rmSync(file, { recursive: true, force: true });
  if (content !== null) fs.writeFileSync(file, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
}

/** Makes each part of a path a real folder of the copy. A linked folder becomes a folder of links. */
export function makeOwnFolder(copy: string, path: string): void {
  let folder = copy;
  for (const part of path.split(/[\\/]/)) {
    folder = join(folder, part);
    const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (stats?.isDirectory()) continue;
    const target = stats && fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() && fs.realpathSync(folder);
    if (stats) fs.unlinkSync(folder);
    fs.mkdirSync(folder);
    if (target) for (const name of fs.readdirSync(target)) fs.symlinkSync(join(target, name), join(folder, name));
  }
}
