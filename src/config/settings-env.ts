import { isObject } from '../protocol/json.js';
import type { Settings } from './settings.js';

/** The variables that `env` sets. `all` is in configuration order, and the last value wins. */
export function mergeEnv(all: readonly Settings[]): Record<string, string> {
  const maps = all.map(({ accepted }) => accepted?.document.value.env).filter(isObject);
  return Object.fromEntries(maps.flatMap((map) => Object.entries(map)).map(([name, value]) => [name, String(value)]));
}
