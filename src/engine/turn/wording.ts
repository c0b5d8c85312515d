import type { EventName } from '../../protocol/events.js';
import type { Message } from '../../protocol/outcome.js';

interface Spoken {
  event: EventName;
  toModel: readonly Message[];
}

export function paragraphs(texts: readonly (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

/** What hooks have for the model, marked so that it can be told from the words of a tool or of the user. */
export function contextOf(outcomes: readonly (Spoken | undefined)[]): string {
  return paragraphs(
    outcomes.flatMap(
      (outcome) => outcome?.toModel.map(({ text }) => `<hook event="${outcome.event}">\n${text}\n</hook>`) ?? [],
    ),
  );
}

export function outputAsText(output: unknown): string {
  if (typeof output === 'string') return output;
  try {
    return JSON.stringify(output) ?? '';
  } catch {
    // It holds itself, or a BigInt.
    return String(output);
  }
}
