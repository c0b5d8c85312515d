/** What a host can supply to the handlers. */
export type HandlerOptions = {};
