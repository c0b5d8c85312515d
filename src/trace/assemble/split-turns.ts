import type { NonEmpty } from '../../common/lists.js';
import { type Fact, isExact, ofType } from '../facts/fact.js';

/** The main agent's facts from one prompt to the next. */
export interface Turn {
  promptId?: string;
  prompts: Fact<'prompt'>[];
  facts: NonEmpty<Fact>;
}

/** How far apart the hook's and the transcript's reports of one prompt can be, where no id ties them. */
const SAME_PROMPT = { turns: 3, ms: 60_000 };

function reportsAgain({ promptId, prompts }: Turn, prompt: Fact<'prompt'>): boolean {
  const [first] = prompts;
  if (!first || (promptId && prompt.promptId)) return false;
  if (prompt.entryId && prompts.some(({ entryId }) => entryId === prompt.entryId)) return true;
  const isOtherSource = prompts.every((known) => isExact(known) !== isExact(prompt));
  return isOtherSource && first.text === prompt.text && prompt.at - first.at < SAME_PROMPT.ms;
}

/** A local command such as /compact is written down like a prompt, but the model never answers it. */
function isLocalCommand({ prompts, facts }: Turn): boolean {
  return (
    prompts.some(({ isCommand }) => isCommand) &&
    !prompts.some(isExact) &&
    ofType(facts, 'model', 'tool-start', 'api-error').length === 0
  );
}

/** A fact goes to the turn whose prompt id it bears, and otherwise to the turn that was under way. */
export function splitTurns(facts: readonly Fact[]): Turn[] {
  const turns: Turn[] = [];
  const byPromptId = new Map<string | undefined, Turn>();
  for (const fact of facts) {
    if (fact.agentId !== undefined || fact.type === 'session') continue;
    let turn = byPromptId.get(fact.promptId);
    if (fact.type === 'prompt') turn ??= turns.slice(-SAME_PROMPT.turns).find((known) => reportsAgain(known, fact));
    // Work under a new prompt id begins a turn too: its prompt came before capture did, or is late.
    const begins = fact.type === 'prompt' || (fact.promptId && (fact.type === 'tool-start' || fact.type === 'stop'));
    if (!turn && begins) {
      turn = { prompts: [], facts: [fact] };
      turns.push(turn);
    } else {
      (turn ?? turns.at(-1))?.facts.push(fact);
    }
    if (!turn) continue;
    if (fact.type === 'prompt') turn.prompts.push(fact);
    turn.promptId ??= fact.promptId;
    if (turn.promptId) byPromptId.set(turn.promptId, turn);
  }
  return turns.filter((turn) => !isLocalCommand(turn));
}
