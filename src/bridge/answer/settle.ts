import { digestOf } from '../../common/digest.js';
import { type Diagnostic, formatDiagnostic, type RuleName } from '../../protocol/diagnostic.js';
import { paragraphs } from '../../protocol/text.js';
import { fit, forUserAndModel } from '../fit.js';
import type { Answer, Effect } from '../host.js';
import type { Held, Memory } from './memory.js';

/** They speak to someone who embeds the engine, and the refusal already tells the user. */
const FOR_EMBEDDERS: readonly RuleName[] = ['no-approver', 'tool-unguarded'];

/** Keeps words for the next reply that can carry them. */
export function hold(memory: Memory, { context, message }: Answer, agent?: string): void {
  if (context) memory.held.push({ effect: 'context', text: context, ...(agent && { agent }) });
  if (message) memory.held.push({ effect: 'message', text: message });
}

/** Each warning and error is told once in a conversation. */
export function tell(memory: Memory, diagnostics: readonly Diagnostic[], { alsoModel = false } = {}): void {
  for (const diagnostic of diagnostics) {
    const text = `Hookwright: ${formatDiagnostic(diagnostic)}`;
    const isNews = diagnostic.severity !== 'info' && !memory.told.includes(digestOf(text));
    if (!isNews || FOR_EMBEDDERS.includes(diagnostic.rule)) continue;
    memory.told.push(digestOf(text));
    hold(memory, alsoModel ? forUserAndModel(text) : { message: text });
  }
}

/** The reply to one event: what its hooks want, and all that was held for it. */
export function settle(memory: Memory, wanted: Answer, effects: readonly Effect[], agent?: string): Answer {
  const isDue = (held: Held): boolean => held.effect === 'message' || held.agent === agent;
  const due = memory.held.filter(isDue);
  memory.held = memory.held.filter((held) => !isDue(held));
  const textOf = (effect: Held['effect']): string =>
    paragraphs([...due.filter((held) => held.effect === effect).map(({ text }) => text), wanted[effect]]);
  const { answer, left } = fit({ ...wanted, context: textOf('context'), message: textOf('message') }, effects);
  hold(memory, left, agent);
  return answer;
}
