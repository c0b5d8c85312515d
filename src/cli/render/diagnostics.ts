import type { Diagnostic, Severity } from '../../protocol/diagnostic.js';
import { escapeControls } from '../../protocol/text.js';
import { indent, paint, type Style, shortLocation } from '../terminal.js';

export const SEVERITY_STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'cyan' };

export function renderDiagnostic({ severity, rule, message, fix, ...location }: Diagnostic): string[] {
  const heading =
    `${paint(SEVERITY_STYLES[severity], severity)} ${rule}  ${paint('dim', shortLocation(location))}`.trimEnd();
  return [
    heading,
    indent(escapeControls(message), 2),
    ...(fix ? [indent(`${paint('bold', 'Fix:')} ${escapeControls(fix)}`, 2)] : []),
  ];
}

/** A heading over indented lines, after a blank line; nothing when there are no lines. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', paint('bold', heading), ...lines.map((line) => indent(line, 2))];
}

export function renderDiagnostics(heading: string, diagnostics: readonly Diagnostic[]): string[] {
  return section(heading, diagnostics.flatMap(renderDiagnostic));
}
