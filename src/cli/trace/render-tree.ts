import { dirname, relative } from 'node:path';
import { isWithin } from '../../common/paths.js';
import { escapeControls, excerpt } from '../../protocol/text.js';
import { formatLength, formatTokens, formatTotals } from '../../trace/format.js';
import type { ConversationState, Span, SpanKind, SpanStatus, Trace } from '../../trace/types.js';
import { renderDiagnostics } from '../render/diagnostics.js';
import { paint, type Style } from '../terminal.js';

const KIND_STYLES: Partial<Record<SpanKind, Style>> = {
  turn: 'bold',
  model: 'magenta',
  tool: 'cyan',
  subagent: 'blue',
};

const STATUS_STYLES: Record<Exclude<SpanStatus, 'ok'>, Style> = {
  error: 'red',
  blocked: 'red',
  denied: 'yellow',
  interrupted: 'yellow',
  unfinished: 'yellow',
};

export const STATE_STYLES: Record<ConversationState, Style> = { working: 'green', waiting: 'yellow', done: 'dim' };

export const oneLine = (text: string, length: number): string => escapeControls(excerpt(text, length));

export function withinFolder(text: string, folder: string | undefined): string {
  return folder && isWithin(dirname(text), folder) ? relative(folder, text) : text;
}

export function renderSpan(span: Span, cwd: string | undefined): string {
  const { kind, name, summary, status, tokens, details } = span;
  const style = KIND_STYLES[kind];
  const label = oneLine(kind === 'subagent' ? `Subagent ${name}` : name, 60);
  const measures = [
    formatLength(span),
    tokens && kind !== 'tool' && formatTokens(tokens),
    details?.background && 'background',
    status === 'ok' && details?.decision !== 'none' && details?.decision,
  ].filter(Boolean);
  return [
    style ? paint(style, label) : label,
    summary && oneLine(withinFolder(summary, cwd), 60),
    status !== 'ok' && paint(STATUS_STYLES[status], `[${status}]`),
    measures.length > 0 && paint('dim', oneLine(measures.join(' · '), 80)),
  ]
    .filter(Boolean)
    .join('  ');
}

export function renderHeading({ id, host, state, cwd }: Trace): string {
  const parts = [paint('bold', `Conversation ${oneLine(id, 100)}`), paint(STATE_STYLES[state], state)];
  const where = [host, cwd].flatMap((text) => (text ? [paint('dim', oneLine(text, 200))] : []));
  return [...parts, ...where].join('  ');
}

export function renderFooter({ totals, spans, diagnostics }: Trace): string[] {
  const legend = spans.some(({ approximate }) => approximate) ? [paint('dim', '~ marks an approximate time.')] : [];
  return ['', formatTotals(totals), ...legend, ...renderDiagnostics('Notes', diagnostics)];
}

export function renderTree(trace: Trace): string[] {
  const lastChildren = new Map(trace.spans.map(({ id, parentId }) => [parentId, id]));
  const margins = new Map<string | undefined, string>();
  const rows = trace.spans.slice(1).map((span) => {
    const margin = margins.get(span.parentId) ?? '';
    const isLast = lastChildren.get(span.parentId) === span.id;
    margins.set(span.id, margin + (isLast ? '   ' : '│  '));
    return paint('dim', margin + (isLast ? '└─ ' : '├─ ')) + renderSpan(span, trace.cwd);
  });
  return [renderHeading(trace), ...rows, ...renderFooter(trace)];
}
