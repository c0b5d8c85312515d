import { readText } from '../common/read-text.js';
import type { JsonObject } from '../protocol/json.js';
import { LAUNCHER, PLUGIN_BUNDLE } from './places.js';
import { TAKEOVER_VARIABLE } from './takeover.js';

export const HOOKS_PATH = '/hookwright/hooks';

/** Recognises what `install` and `build` write. */
export function isWiring({ type, command, url }: JsonObject): boolean {
  if (type === 'http') return /^http:\/\/127\.0\.0\.1:\d+(.*)$/.exec(String(url))?.[1] === HOOKS_PATH;
  const line = type === 'command' ? String(command) : '';
  const startsAsOurs = line.startsWith('exec node ') || line.startsWith(`[ "$${TAKEOVER_VARIABLE}" `);
  return startsAsOurs && (line.includes(LAUNCHER) || line.includes(`/hooks/${PLUGIN_BUNDLE}`));
}

/** Also true for a file that is too damaged to load. */
export function mentionsLauncher(settingsFile: string): boolean {
  return readText(settingsFile)?.includes(LAUNCHER) ?? false;
}
