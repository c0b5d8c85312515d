import { parseShell } from '../parser.js';
import type { FollowedLine, Surroundings } from './command.js';
import { visit } from './visit.js';
import { deeper, type Scope, type State, spend, type Walk } from './walk.js';

/** Every command that a line may run, with its variables filled in and the folder that it runs in. Nothing is executed. */
export function followLine(line: string, surroundings: Surroundings): FollowedLine {
  const walk: Walk = {
    surroundings,
    commands: [],
    files: new Map(),
    isComplete: true,
    functions: new Map(),
    exported: new Set(),
    madeFolders: new Set(),
    visit,
    visitText,
  };
  const start: State = { cwd: surroundings.cwd, variables: new Map(), positional: [], pushed: [] };
  try {
    visitText(line, [start], { walk, depth: 0, stdout: [] });
  } catch (error) {
    // Our own limits, the parser's and that of the stack are all RangeErrors.
    if (!(error instanceof RangeError)) throw error;
    walk.isComplete = false;
  }
  return walk;
}

function visitText(script: string, states: State[], scope: Scope): State[] {
  spend(scope, script.length);
  return visit(parseShell(script), states, deeper(scope));
}
