// Wording that the terminal and the page share.
import { plural } from '../protocol/text.js';
import type { Span, Tokens, Totals } from './types.js';

export function formatElapsed(ms: number): string {
  if (ms < 999.5) return `${ms > 0 && ms < 10 ? Number(ms.toFixed(1)) : Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** `~` marks an approximate time, and `+` one that is still growing. A mere moment has none. */
export function formatLength({ start, end, approximate, status }: Span): string {
  if (end === start) return '';
  return `${approximate ? '~' : ''}${formatElapsed(end - start)}${status === 'unfinished' ? '+' : ''}`;
}

export function formatTokens({ input, output, cacheRead, cacheWrite }: Tokens): string {
  return `${(input + cacheRead + cacheWrite).toLocaleString('en')} in, ${output.toLocaleString('en')} out`;
}

export function formatTotals({ turns, modelCalls, toolCalls, subagents, compactions, outputTokens }: Totals): string {
  const rest = { 'model call': modelCalls, 'tool call': toolCalls, subagent: subagents, compaction: compactions };
  const counts = Object.entries({ ...rest, 'output token': outputTokens }).filter(([, count]) => count > 0);
  return [plural(turns, 'turn'), ...counts.map(([noun, count]) => plural(count, noun))].join(' · ');
}
