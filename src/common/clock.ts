/** Milliseconds on a clock that never jumps. `performance.now()` would load seven of Node's modules at every start. */
export const now = (): number => process.uptime() * 1000;
