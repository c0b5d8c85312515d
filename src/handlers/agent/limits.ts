import { clip } from '../../protocol/text.js';

export const AGENT_LIMITS = {
  /** Of any tool's result, as the model is shown it. */
  resultCharacters: 100_000,
  /** Of the lines that Read or Grep returns, and of each of the shell's two streams. */
  textCharacters: 40_000,
  lineCharacters: 2_000,
  readLines: 2_000,
  fileBytes: 64 * 1024 * 1024,
  /** Files or lines that a search returns. */
  matches: 250,
  /** Folder entries that a search looks at. */
  entries: 50_000,
  /** For one pattern against one file. */
  matchMs: 1_000,
} as const;

/** As many of the lines as fit in one result, each of them clipped. */
export function fittingLines(lines: readonly string[]): string[] {
  const kept: string[] = [];
  let room: number = AGENT_LIMITS.textCharacters;
  for (const line of lines) {
    const clipped = clip(line, AGENT_LIMITS.lineCharacters);
    room -= clipped.length + 1;
    if (room < 0) break;
    kept.push(clipped);
  }
  return kept;
}
