import { isAbsolute, join } from 'node:path';
import { isWithin } from '../common/paths.js';
import type { ConfigOptions } from '../config/snapshot.js';
import type { CheckRuleId } from '../protocol/catalogue.js';
import { type Diagnostic, diagnose, formatLocation, HookwrightError } from '../protocol/diagnostic.js';
import { closestName } from '../protocol/text.js';
import type { Repair } from './rule.js';
import { RULES } from './rule-list.js';
import { fromLoader } from './rules/loading.js';
import { readSetup } from './setup/read-setup.js';
import type { Setup } from './setup/setup.js';

export interface CheckOptions extends ConfigOptions {
  /** Files and folders to check in place of everything that the engine would read. */
  paths?: readonly string[];
  /** The names of rules to leave out. */
  off?: readonly string[];
}

export interface Problem {
  diagnostic: Diagnostic;
  repair?: Repair;
}

export interface Report {
  setup: Setup;
  /** By file and line. */
  problems: Problem[];
}

/** Finds mistakes in hooks. It runs nothing and writes nothing. */
export async function check({ paths = [], off = [], ...options }: CheckOptions): Promise<Report> {
  off.forEach(refuseUnknownRule);
  const setup = await readSetup(paths, options);
  // Whatever else the loader has to say is passed on too, so that nothing it drops goes unmentioned.
  const unlisted = new Set(
    setup.loading.map(({ rule }) => rule).filter((name) => !RULES.some((rule) => rule.name === name)),
  );
  const found = [...RULES, ...[...unlisted].map((name) => fromLoader(name as CheckRuleId))]
    .filter(({ name }) => !off.includes(name))
    .flatMap((rule) => [...rule.check(setup)].map((finding) => ({ rule, finding, place: formatLocation(finding.at) })));

  const replaced = new Set(found.flatMap(({ rule, place }) => (rule.replaces ?? []).map((name) => `${name} ${place}`)));
  // A script that several hooks run, or a group with several handlers, is reported once.
  const problems = new Map<string, Problem>();
  for (const { rule, finding, place } of found) {
    if (replaced.has(`${rule.name} ${place}`)) continue;
    const { severity, message, fix, at, repair } = finding;
    const diagnostic = {
      ...diagnose(severity, rule.name, message, fix),
      file: at.file,
      line: at.line ?? 1,
      column: at.column ?? 1,
    };
    problems.set(JSON.stringify(diagnostic), {
      diagnostic,
      repair: repair && isOurs(repair.file, setup) ? repair : undefined,
    });
  }
  return { setup, problems: [...problems.values()].sort(byPlace) };
}

function refuseUnknownRule(name: string): void {
  const names: string[] = RULES.map((rule) => rule.name);
  if (names.includes(name)) return;
  const meant = closestName(name, names);
  throw new HookwrightError(
    'unknown-rule',
    `There is no rule named "${name}".`,
    meant ? `Did you mean ${meant}?` : 'Run `hookwright check --rules` for the list.',
  );
}

/** Managed settings and installed plugins belong to someone else, and inline settings have no file. */
function isOurs(file: string, { places }: Setup): boolean {
  const foreign = [places.managedDir, join(places.userDir, 'plugins')];
  return isAbsolute(file) && !foreign.some((folder) => isWithin(file, folder));
}

function byPlace({ diagnostic: a }: Problem, { diagnostic: b }: Problem): number {
  return (
    (a.file ?? '').localeCompare(b.file ?? '', 'en') ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0)
  );
}
