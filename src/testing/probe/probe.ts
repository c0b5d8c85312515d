import { hooksFileOf } from '../../hooks-file/places.js';
import { startTrial } from '../../hooks-file/trial.js';
import type { Diagnostic } from '../../protocol/diagnostic.js';
import type { EventName } from '../../protocol/events.js';
import { isInCode } from '../../protocol/handlers.js';
import type { Hook, HookSource } from '../../protocol/hook.js';
import { unchained } from '../../protocol/hook.js';
import { type Setup, withHooks } from '../open-session.js';
import { checkNames, isNamed, type Selection, select } from '../selection.js';
import { makeOwnFolder } from '../workspace/copy-project.js';
import { withCopy } from '../workspace/workspace.js';
import { probeCases, SUBFOLDER } from './cases.js';
import { type Finding, findingsOf, mergeFindings } from './findings.js';
import { type Target, tryCase } from './try-case.js';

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
    const hooks = unchained(session.hooks);
    checkNames(hooks, names);
    const named = hooks.filter((hook) => isNamed(hook, names));
    const unlessLocal = ({ handler }: Hook): string | undefined =>
      handler.type === 'command' || isInCode(handler) ? undefined : `${handler.type} hooks are not probed`;
    return { ...select(session, named, unlessLocal), diagnostics: session.diagnostics };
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
      const probed = copy.restorePaths(await probeHook(hook, { event: hook.event, isIt, seconds }, copy.setup));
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
  target: Target,
  setup: Setup,
): Promise<Pick<ProbeResult, 'cases' | 'findings' | 'notProbed'>> {
  const cases: string[] = [];
  const findings: Finding[] = [];
  // Each case has a session of its own, but the hooks file is compiled once for them all.
  const hooksFile = isInCode(hook.handler)
    ? await startTrial(hooksFileOf(setup.projectDir), { ...setup, renews: 'variables' })
    : undefined;
  try {
    for (const probeCase of probeCases(hook, setup.projectDir)) {
      const trial = await withHooks({ ...setup, hooksFile: false }, {}, (session) => {
        if (hooksFile) session.addSet({ hooks: hooksFile.chains, problems: [] });
        return tryCase(session, target, probeCase);
      });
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
  } finally {
    hooksFile?.close();
  }
  return { cases, findings: mergeFindings(findings) };
}
