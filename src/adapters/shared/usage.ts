import type { ModelReply } from '../../engine/turn/transcript-lines.js';

/** Each is read where a framework may have it, and is left out unless it is a number. */
export interface Counts {
  /** With those of the cache, as both frameworks count. */
  input: unknown;
  output: unknown;
  cacheRead: unknown;
  cacheWrite: unknown;
}

export function usageOf(counts: Counts): ModelReply['usage'] {
  const [input, output, cacheRead, cacheWrite] = [counts.input, counts.output, counts.cacheRead, counts.cacheWrite].map(
    (count) => (typeof count === 'number' ? count : undefined),
  );
  return {
    input_tokens: input && Math.max(0, input - (cacheRead ?? 0) - (cacheWrite ?? 0)),
    output_tokens: output,
    cache_read_input_tokens: cacheRead,
    cache_creation_input_tokens: cacheWrite,
  };
}
