import type { Report } from '../../check/check.js';
import { readConfigFile } from '../../config/files.js';
import type { Diagnostic } from '../../protocol/diagnostic.js';
import { escapeControls, plural } from '../../protocol/text.js';
import { renderDiagnostic, SEVERITY_STYLES } from '../render/diagnostics.js';
import { paint, shortLocation } from '../terminal.js';

const WIDTH = 100;
/** How much of a long line is shown before the place. */
const LEAD = 40;

export function renderReport({ problems, setup }: Report, fixed: readonly Diagnostic[] = []): string[] {
  const lines = new Map(setup.files.map(({ file, text }) => [file, text.split(/\r?\n/)]));
  const lineAt = ({ file = '', line = 1 }: Diagnostic): string | undefined => {
    const text = lines.has(file) ? undefined : readConfigFile(file);
    if (typeof text === 'string') lines.set(file, text.split(/\r?\n/));
    return lines.get(file)?.[line - 1];
  };
  const findings = problems.flatMap(({ diagnostic }) => {
    const [heading = '', message = '', ...fix] = renderDiagnostic(diagnostic);
    return [heading, message, ...codeFrame(diagnostic, lineAt(diagnostic)), ...fix, ''];
  });
  const repairs = fixed.map(
    (diagnostic) => `${paint('green', 'fixed')} ${diagnostic.rule}  ${paint('dim', shortLocation(diagnostic))}`,
  );
  return [...repairs, ...(repairs.length > 0 ? [''] : []), ...findings, summarise({ problems, setup })];
}

function codeFrame({ line = 1, column = 1, severity }: Diagnostic, text: string | undefined): string[] {
  if (!text?.trim()) return [];
  const start = Math.min(text.search(/\S/), column - 1);
  const from = text.length - start > WIDTH ? Math.max(start, column - 1 - LEAD) : start;
  const show = (part: string): string => escapeControls(part).replaceAll('\t', ' ');
  const before = (from > start ? '…' : '') + show(text.slice(from, column - 1));
  const after = show(text.slice(column - 1, from + WIDTH)) + (text.length > from + WIDTH ? '…' : '');
  const gutter = (label: string): string => paint('dim', `    ${label.padStart(String(line).length)} │ `);
  return [
    gutter(String(line)) + before + after,
    gutter('') + ' '.repeat([...before].length) + paint(SEVERITY_STYLES[severity], '^'),
  ];
}

function summarise({ problems, setup: { entries } }: Report): string {
  const counts = (['error', 'warning', 'info'] as const)
    .map((severity) => ({
      severity,
      count: problems.filter(({ diagnostic }) => diagnostic.severity === severity).length,
    }))
    .filter(({ count }) => count > 0)
    .map(({ severity, count }) =>
      paint(SEVERITY_STYLES[severity], plural(count, severity === 'info' ? 'note' : severity)),
    );
  if (entries.length === 0 && problems.length === 0) return 'No hooks were found to check.';
  const files = new Set(entries.map(({ group }) => group.file));
  const checked =
    entries.length > 0
      ? `Checked ${plural(entries.length, 'hook')} in ${plural(files.size, 'file')}`
      : 'No hook could be loaded';
  const fixable = problems.filter(({ repair }) => repair).length;
  return `${checked}: ${counts.join(', ') || 'no problems'}.${fixable > 0 ? ` --fix corrects ${fixable}.` : ''}`;
}
