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
