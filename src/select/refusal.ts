import type { RuleName, Severity } from '../protocol/diagnostic.js';

/** Why a hook is left out. With a severity it is also reported when the event fires. */
export interface Refusal {
  rule: RuleName;
  reason: string;
  fix?: string;
  severity?: Severity;
}
