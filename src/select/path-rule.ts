import { parse, relative, resolve, sep } from 'node:path';
import type ignore from 'ignore';
import { onDemand } from '../common/on-demand.js';
import { isWithin } from '../common/paths.js';
import { testInTime } from './bounded-regex.js';

const loadIgnore = onDemand<typeof ignore>('ignore', () => require('ignore'));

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
  return matchesUnder(floats && !isWithin(file, cwd) ? top : cwd, rule, file);
}

function matchesUnder(root: string, rule: string, file: string): boolean {
  const path = relative(root, file).replaceAll(sep, '/');
  if (path === '' || !isWithin(file, root)) return false;
  const rules = loadIgnore()({ allowRelativePaths: true }).add(rule);
  const hasFewWildcards = (rule.match(/\*+/g)?.length ?? 0) <= 2;
  // A rule that is too slow to decide matches, as it does for a shell line that cannot be analysed.
  return hasFewWildcards ? rules.ignores(path) : testInTime(() => rules.ignores(path)) !== false;
}
