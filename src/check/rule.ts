import type { CheckRuleId } from '../protocol/catalogue.js';
import type { Location, Severity } from '../protocol/diagnostic.js';
import type { Edit } from '../shell/flow/program.js';
import type { Setup } from './setup/setup.js';

export type { Edit };

export type Repair = Edit | { file: string; executable: true };

export interface Finding {
  severity: Severity;
  at: Location;
  /** What is wrong, and its consequence. */
  message: string;
  fix?: string;
  /**
   * Findings of one rule with the same fact are reported as one, with its places and in the words of the first.
   * Without it, that is done for those that say the same in one file.
   */
  fact?: string;
  /** What `--fix` does. Given only where the author can have meant nothing else. */
  repair?: Repair;
}

export interface Rule {
  /** The catalogue has its summary. */
  name: CheckRuleId;
  /** Rules whose findings at the same place would say the same thing less well. */
  replaces?: readonly CheckRuleId[];
  check(setup: Setup): Iterable<Finding>;
}
