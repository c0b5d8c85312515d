import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Session } from '../../engine/session.js';
import type { Diagnostic } from '../../protocol/diagnostic.js';
import type { EventName } from '../../protocol/events.js';
import type { Hook, HookSource } from '../../protocol/hook.js';
import type { FireInput } from '../../protocol/inputs.js';
import { isObject, type JsonObject } from '../../protocol/json.js';
import { type Setup, withHooks } from '../open-session.js';
import { checkNames, isNamed, type Selection, select } from '../selection.js';
import { makeOwnFolder, placeFile, staysInside } from '../workspace/copy-project.js';
import { withCopy } from '../workspace/workspace.js';
import { isFileField, type ProbeCase, probeCases, SUBFOLDER } from './cases.js';
import { type Finding, findingsOf, mergeFindings, type Trial } from './findings.js';

export interface ProbeResult {
  hook: string;
  event: EventName;
  source: HookSource;
  passed: boolean;
  /** The cases that the hook was given. */
  cases: string[];
  /** Why there were none. */
  notProbed?: string;
  findings: Finding[];
  durationMs: number;
}

export function selectForProbe(setup: Setup, names?: string[]): Promise<Selection & { diagnostics: Diagnostic[] }> {
  return withHooks(setup, {}, (session) => {
    checkNames(session.hooks, names);
    const named = session.hooks.filter((hook) => isNamed(hook, names));
    const unlessCommand = ({ handler }: Hook): string | undefined =>
      handler.type === 'command' ? undefined : 'only command hooks are probed';
    return { ...select(session, named, unlessCommand), diagnostics: session.diagnostics };
  });
}

/** Probes hooks one at a time, in a copy of the project: a formatter then has a file to change, and not a real one. */
export function probe(
  hooks: readonly Hook[],
  setup: Setup,
  seconds: number,
  onResult: (result: ProbeResult) => void,
): Promise<Diagnostic[]> {
  return withCopy(setup, async (copy) => {
    makeOwnFolder(copy.setup.projectDir, SUBFOLDER);
    for (const hook of hooks) {
      const began = performance.now();
      const isIt = (other: Hook): boolean => identify(copy.restorePaths(other)) === identify(hook);
      const probed = copy.restorePaths(await probeHook(hook, isIt, { ...copy.setup, hooksFile: false }, seconds));
      const passed = probed.findings.every(({ severity }) => severity === 'info');
      const { label, event, source } = hook;
      onResult({ hook: label, event, source, passed, ...probed, durationMs: performance.now() - began });
    }
    return copy.diagnostics;
  });
}

function identify({ event, label, matcher, source }: Hook): string {
  return JSON.stringify([event, label, matcher, source.file, source.line, source.column]);
}

async function probeHook(
  hook: Hook,
  isIt: (other: Hook) => boolean,
  setup: Setup,
  seconds: number,
): Promise<Pick<ProbeResult, 'cases' | 'findings' | 'notProbed'>> {
  const cases: string[] = [];
  const findings: Finding[] = [];
  for (const probeCase of probeCases(hook, setup.projectDir)) {
    const trial = await withHooks(setup, {}, (session) => tryCase(session, hook.event, isIt, probeCase, seconds));
    setup.signal?.throwIfAborted();
    if (typeof trial === 'string') {
      if (cases.length === 0) return { cases, findings, notProbed: trial };
      continue;
    }
    cases.push(trial.name);
    findings.push(...findingsOf(trial));
    // A hook that hangs on the plain case would hang on all.
    if (cases.length === 1 && findings.some(({ kind }) => kind === 'hang')) break;
  }
  return { cases, findings: mergeFindings(findings) };
}

/** Gives the reason instead when the case does not select the hook. */
async function tryCase(
  session: Session,
  event: EventName,
  isIt: (other: Hook) => boolean,
  { name, fields }: ProbeCase,
  seconds: number,
): Promise<Trial | string> {
  session.leaveOut((other) => (isIt(other) ? undefined : 'another hook is being probed'));
  const plan = session.plan(event, fields as FireInput);
  if (plan.run.length === 0)
    return (
      plan.skipped.find(({ hook }) => isIt(hook))?.reason ?? "it is tied to the project's path, and so not in a copy"
    );
  provideFiles(fields, session.cwd);

  let outlasted: number | undefined;
  const timer = setTimeout(() => {
    outlasted = seconds;
    void session.close();
  }, seconds * 1000);
  const outcome = await session.fire(event, fields as FireInput);
  const [background] = await session.drainBackground();
  clearTimeout(timer);
  const ofPlan = new Set(plan.diagnostics.map(({ message }) => message));
  const diagnostics = (background ?? outcome).diagnostics.filter(({ message }) => !ofPlan.has(message));
  return { name, fields, outcome, run: background?.run ?? outcome.hooks[0], diagnostics, outlasted };
}

/** In a real event the file that a tool works on is there. */
function provideFiles(fields: JsonObject, copy: string): void {
  for (const [key, value] of Object.entries(fields)) {
    if (isObject(value) || Array.isArray(value)) provideFiles({ ...value }, copy);
    if (!isFileField(key) || typeof value !== 'string' || existsSync(value)) continue;
    const path = relative(copy, value);
    if (staysInside(path)) placeFile(copy, path, '');
  }
}
