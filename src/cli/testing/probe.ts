import { HookwrightError } from '../../protocol/diagnostic.js';
import { escapeControls, plural } from '../../protocol/text.js';
import type { Setup } from '../../testing/open-session.js';
import type { Finding } from '../../testing/probe/findings.js';
import { type ProbeResult, probe, selectForProbe } from '../../testing/probe/probe.js';
import { renderDiagnostics } from '../render/diagnostics.js';
import { renderOrigin } from '../render/hooks.js';
import { indent, paint, print, printJson } from '../terminal.js';
import { askConsent, leftOutToJson, renderSelection } from './consent.js';
import type { TestCase } from './junit.js';

export interface ProbeFlags {
  json?: boolean;
  yes?: boolean;
  hook?: string[];
  timeout?: number;
}

export const USUAL_TIMEOUT = 10;

export async function testByProbing(setup: Setup, flags: ProbeFlags): Promise<TestCase[]> {
  const selection = await selectForProbe(setup, flags.hook);
  const { run: hooks, diagnostics } = selection;
  const problems = (): string[] => renderDiagnostics('About the configuration', diagnostics);
  if (hooks.length === 0) {
    process.stderr.write(`${[...renderSelection('Probe', selection), ...problems()].join('\n')}\n`);
    throw new HookwrightError(
      'no-hooks',
      'There is no command hook or handler to probe.',
      '`hookwright list` shows what was read.',
    );
  }
  await askConsent(renderSelection('Probe', selection), 'Run each on a few made-up events?', flags.yes);

  const results: ProbeResult[] = [];
  const ofCopy = await probe(hooks, setup, flags.timeout ?? USUAL_TIMEOUT, (result) => {
    results.push(result);
    if (!flags.json) print(renderResult(result));
  });
  diagnostics.push(...ofCopy);
  const failed = results.filter(({ passed }) => !passed).length;
  const notProbed = results.filter((result) => result.notProbed).length;
  const passed = results.length - failed - notProbed;
  if (flags.json)
    printJson({ passed, failed, notProbed, hooks: results, leftOut: leftOutToJson(selection), diagnostics });
  else {
    const rest = notProbed > 0 ? `, ${notProbed} not probed` : '';
    print([
      ...problems(),
      '',
      `${plural(results.length, 'hook')}: ${passed} passed, ${failed || 'none'} failed${rest}.`,
    ]);
  }
  return results.map(({ event, hook, passed, findings, notProbed, durationMs }) => ({
    suite: `probe ${event}`,
    name: hook,
    durationMs,
    skipped: notProbed,
    failure: passed ? undefined : findings.flatMap(describeFinding),
  }));
}

function describeFinding({ kind, severity, cases, message, stderr, fix }: Finding): string[] {
  return [
    `${severity === 'info' ? 'note' : kind.replace('-', ' ')}, with ${cases.join('; ')}`,
    `  ${message}`,
    ...(stderr ? [indent(stderr, 4)] : []),
    ...(fix ? [`  Fix: ${fix}`] : []),
  ];
}

function renderResult({ hook, event, source, passed, cases, notProbed, findings }: ProbeResult): string[] {
  const mark = notProbed ? paint('yellow', '○') : passed ? paint('green', '✓') : paint('red', '✗');
  const details = notProbed ? [`Not probed: ${notProbed}.`] : findings.flatMap(describeFinding);
  return [
    `${mark} ${escapeControls(hook)}`,
    `  ${paint('dim', [event, renderOrigin(source), plural(cases.length, 'case')].join(' · '))}`,
    ...details.map((line) => indent(escapeControls(line), 2)),
  ];
}
