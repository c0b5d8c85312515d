import type { Location } from '../protocol/diagnostic.js';
import type { Condition } from '../shell/flow/origin.js';
import type { Program } from '../shell/flow/program.js';

/** A place where the hook exits 2, or prints a reply that denies, blocks or asks. */
export interface Refusal {
  at: Location;
  how: 'exit' | 'deny' | 'block' | 'ask';
  /** The tests on the way there, outermost first. */
  conditions: readonly Condition[];
}

/** A string or a pattern in the code. A part that is computed is `UNKNOWN`. */
export interface Literal {
  kind: 'text' | 'glob' | 'regex';
  text: string;
  at: Location;
}

/** Code that the hook runs, and that was not read. */
export interface Unread {
  name: string;
  why: 'size' | 'language' | 'unresolved' | 'syntax';
}

/** What a command hook does, in whichever languages it is written. Code that nothing reaches is left out. */
export interface Behaviour {
  /** Its shell code. */
  program: Program;
  refusals: Refusal[];
  literals: Literal[];
  unread: Unread[];
}
