import type { ConfiguredHandler } from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import type { ScriptCache } from '../shell/flow/flow.js';
import type { SeenCommand, StringInFile } from '../shell/flow/program.js';
import type { Behaviour, Refusal } from './facts.js';
import { shellLiterals } from './shell/literals.js';
import { readProgram } from './shell/read-program.js';

export type { Condition, Trial } from '../shell/flow/origin.js';
export { isKnown, UNKNOWN } from '../shell/flow/program.js';
export type * from './facts.js';

/** Spares hooks that share a script its second parse. */
export type CodeCache = ScriptCache;

export const newCodeCache = (): CodeCache => ({ texts: new Map(), trees: new Map() });

export interface Surroundings {
  /** What `CLAUDE_PROJECT_DIR` is for the hook. */
  projectDir: string;
  homeDir: string;
  /** Where the hook's `command` is written. Without it, every place in the command is the hook's own. */
  command?: StringInFile;
  cache?: CodeCache;
}

/** Reads what a hook would do, scripts included. Nothing is run. A hook of another type than `command` has no facts. */
export function readBehaviour(hook: Hook<ConfiguredHandler>, surroundings: Surroundings): Behaviour {
  const program = readProgram(hook, surroundings);
  return {
    program,
    refusals: program.commands.flatMap(refusalsOf),
    literals: shellLiterals(program),
    unread: [...program.unread].map((name) => ({ name, why: 'size' })),
  };
}

function refusalsOf({ name, words, printed = '', stdout, source, node }: SeenCommand): Refusal[] {
  const decision = /"(?:permissionDecision|decision|behavior)"\s*:\s*"(deny|block|ask)"/.exec(printed)?.[1];
  const how = name === 'exit' && words[1] === '2' ? 'exit' : stdout === 'stdout' && (decision as Refusal['how']);
  return how ? [{ at: source.locate(node.pos), how, conditions: [] }] : [];
}
