// What `install` and `check` do with --host.

import type { Diagnostic } from '../../protocol/diagnostic.js';
import { renderDiagnostic } from '../render/diagnostics.js';
import { print, printJson } from '../terminal.js';
import type { HostFlags } from './common.js';
import { inspectHosts } from './inspect.js';
import { installHosts } from './install.js';
import { lossToJson, renderHostReport, renderLosses, reportToJson } from './render.js';

export async function install(flags: HostFlags): Promise<void> {
  const reports = await installHosts(flags);
  if (flags.json) printJson({ dryRun: flags.dryRun ?? false, hosts: reports.map(reportToJson) });
  else print(reports.flatMap((report) => renderHostReport(report, flags.dryRun)).slice(0, -1));
}

export async function checkInstall(flags: HostFlags): Promise<void> {
  const diagnostics = (await inspectHosts(flags)).flatMap(({ unwired }) => unwired);
  if (flags.json) printJson({ diagnostics });
  else print(diagnostics.length > 0 ? diagnostics.flatMap(renderDiagnostic) : ['The wiring is up to date.']);
  if (diagnostics.length > 0) process.exitCode = 1;
}

/** What `check --host` adds to its report, as diagnostics and as lines. */
export async function checkHosts(flags: HostFlags): Promise<{ diagnostics: Diagnostic[]; lines: string[] }> {
  const inspections = await inspectHosts(flags);
  return {
    diagnostics: inspections.flatMap(({ unwired, troubles, losses }) => [
      ...unwired,
      ...troubles,
      ...losses.map(lossToJson),
    ]),
    lines: inspections.flatMap(({ host, unwired, troubles, losses }) => [
      ...renderLosses(host.title, losses),
      ...[...unwired, ...troubles].flatMap((diagnostic) => ['', ...renderDiagnostic(diagnostic)]),
    ]),
  };
}
