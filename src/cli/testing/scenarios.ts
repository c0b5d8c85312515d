import { type Diagnostic, distinct, formatDiagnostic, HookwrightError } from '../../protocol/diagnostic.js';
import { escapeControls, plural } from '../../protocol/text.js';
import type { Setup } from '../../testing/open-session.js';
import { diagnosticsOf } from '../../testing/scenarios/compare.js';
import { describeFailure } from '../../testing/scenarios/describe.js';
import type { LoadedScenario } from '../../testing/scenarios/load.js';
import { playScenario, type ScenarioResult } from '../../testing/scenarios/run.js';
import { renderDiagnostics } from '../render/diagnostics.js';
import { formatDuration, indent, paint, print, printJson, shortLocation, shortPath } from '../terminal.js';
import type { TestCase } from './junit.js';

export function selectScenarios(scenarios: LoadedScenario[], name = ''): LoadedScenario[] {
  const selected = scenarios.filter((scenario) => scenario.name.includes(name));
  if (selected.length > 0) return selected;
  throw new HookwrightError('no-scenarios', `No scenario has "${name}" in its name.`, 'Check --name.');
}

/** Plays scenarios one after another, since hooks may share files, and prints each result as it comes. An error in `ofRollout` fails the run too. */
export async function testScenarios(
  scenarios: LoadedScenario[],
  setup: Setup,
  ofRollout: readonly Diagnostic[],
  json = false,
): Promise<TestCase[]> {
  const results: ScenarioResult[] = [];
  for (const scenario of scenarios) {
    const result = await playScenario(scenario, setup);
    setup.signal?.throwIfAborted();
    if (!json) print(renderResult(result, results.at(-1)));
    results.push(result);
  }

  const failed = results.filter(({ passed }) => !passed).length;
  const passed = results.length - failed;
  const faults = ofRollout.filter(({ severity }) => severity === 'error');
  const isRepeated = ({ rule }: Diagnostic): boolean => faults.some((fault) => fault.rule === rule);
  const ofLoading = results.flatMap((result) => result.diagnostics).filter((diagnostic) => !isRepeated(diagnostic));
  const diagnostics = distinct([...ofLoading, ...ofRollout]);
  if (json) printJson({ passed, failed, scenarios: results, diagnostics });
  else {
    const verdict = failed > 0 ? paint('red', `${failed} failed`) : paint('green', 'none failed');
    print([
      ...renderDiagnostics('About the configuration', diagnostics),
      '',
      `${plural(results.length, 'scenario')}: ${passed} passed, ${verdict}.`,
      ...(faults.length > 0
        ? [paint('red', 'The run fails, since the hooks are not rolled out as they were tested.')]
        : []),
    ]);
  }
  const cases = results.map((result) => ({
    suite: shortPath(result.file ?? ''),
    name: result.name,
    durationMs: result.durationMs,
    failure: result.passed ? undefined : describeFailure(result, shortLocation),
  }));
  return [
    ...cases,
    ...faults.map((fault) => ({
      suite: 'rollout',
      name: fault.rule,
      durationMs: 0,
      failure: [formatDiagnostic(fault)],
    })),
  ];
}

function renderResult(result: ScenarioResult, previous: ScenarioResult | undefined): string[] {
  const { file, line, name, passed, durationMs } = result;
  const heading = file === previous?.file ? [] : [paint('bold', shortLocation({ file }))];
  const title = escapeControls(name);
  if (passed) {
    const verdict = `  ${paint('green', '✓')} ${title}  ${paint('dim', formatDuration(durationMs))}`;
    return [...heading, verdict, ...renderOnlyHere(result)];
  }
  return [
    ...heading,
    `  ${paint('red', '✗')} ${title}  ${paint('dim', shortLocation({ file, line }))}`,
    ...describeFailure(result, shortLocation).map((text) => indent(escapeControls(text), 6)),
    ...renderOnlyHere(result),
  ];
}

/** A scenario that passes would otherwise hide that its guard is dead in Claude Code. */
function renderOnlyHere({ steps }: ScenarioResult): string[] {
  const notices = steps.flatMap(diagnosticsOf).filter(({ rule }) => rule === 'if-not-honoured');
  return distinct(notices).map((notice) =>
    indent(paint('yellow', escapeControls(`${shortLocation(notice)}: ${notice.message} ${notice.fix}`)), 6),
  );
}
