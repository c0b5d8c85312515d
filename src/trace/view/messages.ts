// What the page and its server say to each other.
import type { Conversation, Span, Trace } from '../types.js';

export interface Listed extends Conversation {
  /** What to ask the server for. */
  name: string;
}

/** A trace as its differences from the revision that the page already has. */
export interface TraceUpdate extends Omit<Trace, 'spans'> {
  revision: number;
  /** The ids of all spans, in tree order. */
  order: string[];
  changed: Span[];
}

/** The id of the element that holds the trace in a saved page. */
export const SAVED_TRACE_ID = 'saved-trace';
