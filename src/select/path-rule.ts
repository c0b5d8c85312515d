import { parse, relative, resolve, sep } from 'node:path';
import type ignore from 'ignore';
import { onDemand } from './on-demand.js';

const loadIgnore = onDemand<typeof ignore>('ignore');

export interface PathRoots {
  cwd: string;
  projectDir: string;
  homeDir: string;
}

/** Tests a path against a gitignore rule, ignoring case. */
export function matchesPath(pattern: string, path: string, { cwd, projectDir, homeDir }: PathRoots): boolean {
  const file = resolve(
    cwd,
    path.replace(/^~(?=\/)/, () => homeDir),
  );
  const top = parse(file).root;
  if (pattern.startsWith('//')) return matchesUnder(top, pattern.slice(1), file);
  if (pattern.startsWith('~/')) return matchesUnder(homeDir, pattern.slice(1), file);
  if (pattern.startsWith('/')) return matchesUnder(projectDir, pattern, file);

  const rule = pattern.replace(/^\.\//, '');
  const floats = rule.startsWith('**/') || !rule.slice(0, -1).includes('/');
  return matchesUnder(floats && isOutside(relative(cwd, file)) ? top : cwd, rule, file);
}

function isOutside(relativePath: string): boolean {
  return relativePath.split(sep)[0] === '..' || parse(relativePath).root !== '';
}

function matchesUnder(root: string, rule: string, file: string): boolean {
  const path = relative(root, file);
  if (path === '' || isOutside(path)) return false;
  return loadIgnore()({ allowRelativePaths: true }).add(rule).ignores(path.split(sep).join('/'));
}
