import type { Diagnostic, Location } from '../../protocol/diagnostic.js';

/** A wish not to hear of some findings of one rule. */
export interface Silence {
  by: 'comment' | 'config' | 'baseline';
  /** Where it is written. */
  at: Location;
  rule: string;
  /** A baseline needs none. */
  reason?: string;
  /** How many findings it can take. Default: any number. */
  count?: number;
  covers(diagnostic: Diagnostic): boolean;
}

/** A finding that is left out of the report, and what asked for that. */
export interface SilencedDiagnostic extends Diagnostic {
  silencedBy: Silence['by'];
  reason?: string;
}
