import { fileURLToPath } from 'node:url';
import type { PluginInput } from './plugin/api.js';
import { type Callbacks, startPlugin } from './plugin/start.js';

/** OpenCode calls every export of this file, once for each folder that it works in. */
export async function Hookwright(input: PluginInput): Promise<Partial<Callbacks>> {
  return startPlugin(input, fileURLToPath(import.meta.url));
}
