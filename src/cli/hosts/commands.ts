// What `install` and `check` do with --host.

import type { Found } from '../../check/check.js';
import type { Diagnostic } from '../../protocol/diagnostic.js';
import { renderDiagnostic } from '../render/diagnostics.js';
import { print, printJson } from '../terminal.js';
import { type HostFlags, realProjectDir } from './common.js';
import { inspectHosts } from './inspect.js';
import { installHosts } from './install.js';
import { renderHostReport, reportToJson } from './render.js';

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

/** What `check --host` adds to the findings. */
export async function checkHosts(flags: HostFlags): Promise<Found[]> {
  const toFound = ({ rule, severity, message, fix, ...at }: Diagnostic): Found => ({
    rule,
    finding: { severity, message, fix, at: { ...at, file: at.file ?? realProjectDir(flags) }, fact: message },
  });
  return (await inspectHosts(flags)).flatMap(({ unwired, troubles, losses }) => {
    const atEachHook = losses.flatMap(({ diagnostic, hooks }) =>
      hooks.map(({ source: { file, line, column } }) => ({ ...diagnostic, file, line, column })),
    );
    return [...unwired, ...troubles, ...atEachHook].map(toFound);
  });
}
