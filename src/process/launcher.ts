import { startDirectly } from './start-directly.js';
import type { Launcher } from './types.js';

export type LaunchOptions = {};

/** How one engine starts its processes. */
export function createLauncher(_options: LaunchOptions): Launcher {
  return startDirectly;
}
