import { type Diagnostic, diagnose, type RuleName } from '../../protocol/diagnostic.js';
import { EVENTS } from '../../protocol/events.js';
import type { JsonObject } from '../../protocol/json.js';
import type { HookRun, Outcome } from '../../protocol/outcome.js';
import { truncate } from '../../protocol/text.js';

export type FindingKind = 'crash' | 'hang' | 'lost-output' | 'endless-stop';

/** One with the severity `info` is a note, and fails nothing. */
export interface Finding extends Diagnostic {
  kind: FindingKind;
  /** The cases that showed it. */
  cases: string[];
  stderr?: string;
}

/** What one hook did with one case. */
export interface Trial {
  name: string;
  fields: JsonObject;
  outcome: Outcome;
  run?: HookRun;
  /** The hook's own, without those of the configuration. */
  diagnostics: Diagnostic[];
  /** The probe's time limit in seconds, if the hook passed it. */
  outlasted?: number;
}

const CRASHES: RuleName[] = [
  'exit-code',
  'signal',
  'cannot-start',
  'missing-script',
  'missing-plugin',
  'shell-syntax',
  'threw',
  'crashed',
];
const HANGS: RuleName[] = ['timeout', 'handler-timeout'];
const LONGEST_STDERR = 600;

export function findingsOf({ name, fields, outcome, run, diagnostics, outlasted }: Trial): Finding[] {
  const found = (kind: FindingKind, diagnostic: Diagnostic): Finding => ({ kind, ...diagnostic, cases: [name] });
  if (outlasted !== undefined) {
    const fix = 'Find what it waits for. If it is only slow, raise --timeout.';
    return [found('hang', diagnose('error', 'hang', `The hook was still running after ${outlasted} s.`, fix))];
  }
  // A missing script also shows as an exit code, which says less.
  const crash = diagnostics.find(({ rule }) => CRASHES.includes(rule));
  if (crash) {
    const fix =
      crash.rule === 'exit-code' && run?.exitCode === 1
        ? 'Let it cope with such input. Exit 1 blocks nothing.'
        : crash.fix;
    return [{ ...found('crash', crash), fix, stderr: truncate(run?.stderr.trim() ?? '', LONGEST_STDERR) }];
  }

  const findings = diagnostics
    .filter(({ rule }) => rule !== 'no-reason')
    .map((diagnostic) => found(HANGS.includes(diagnostic.rule) ? 'hang' : 'lost-output', diagnostic));
  if (!EVENTS[outcome.event].stopLoop || !fields.stop_hook_active || !outcome.blocked) return findings;
  const message = 'The hook blocks again when stop_hook_active is true, so the agent goes on until the cap ends it.';
  const fix = 'Let the stop go ahead when stop_hook_active is true.';
  return [...findings, found('endless-stop', diagnose('error', 'endless-stop', message, fix))];
}

/** One finding a rule, with every case that showed it. */
export function mergeFindings(findings: readonly Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.rule}`;
    const first = merged.get(key) ?? finding;
    merged.set(key, { ...first, cases: [...new Set([...first.cases, ...finding.cases])] });
  }
  return [...merged.values()];
}
