import { type Audience, type BlockEffect, EVENTS, type EventName } from './events.js';
import { ownOutputFields } from './outputs.js';

export interface EventDescription {
  event: EventName;
  summary: string;
  matches: string;
  block: string;
  halts: boolean;
  context: 'no' | 'JSON' | 'JSON or text';
  types: readonly string[];
  outputFields: string[];
  recorded: boolean;
}

const EFFECTS: Record<BlockEffect, string> = {
  denies: 'denies',
  refuses: 'refuses',
  'keeps-working': 'keeps working',
  tells: '',
  ignored: 'ignored',
};
const AUDIENCES: Record<Audience, string> = { model: 'tells the model', user: 'tells the user', nobody: '' };

/** A row of the event table in words, for the command line and the docs. */
export function describeEvent(event: EventName): EventDescription {
  const facts = EVENTS[event];
  return {
    event,
    summary: facts.summary,
    matches: facts.match ?? '',
    block: [EFFECTS[facts.block], facts.block !== 'ignored' && AUDIENCES[facts.told]].filter(Boolean).join(', '),
    halts: facts.halts === true,
    context: facts.plain === 'context' ? 'JSON or text' : facts.context ? 'JSON' : 'no',
    types: facts.types,
    outputFields: ownOutputFields(event).filter((field) => field !== 'additionalContext'),
    recorded: !facts.unrecorded,
  };
}
