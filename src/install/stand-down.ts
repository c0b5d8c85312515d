// Some agents run the commands of Claude Code's settings by themselves, and also heed an "env" there, which Claude Code
// ignores. With it `install --host` has their shell read a script first, which ends it if the bridge runs the hook.

import { isObject } from '../protocol/json.js';

export const STAND_DOWN_VARIABLE = 'BASH_ENV';
export const STAND_DOWN_SCRIPT = 'hookwright.sh';

/** Whether this field of a handler is there for that alone. */
export function isStandDown(key: string, value: unknown): boolean {
  if (key !== 'env' || !isObject(value) || Object.keys(value).length !== 1) return false;
  return String(value[STAND_DOWN_VARIABLE]).endsWith(`/${STAND_DOWN_SCRIPT}`);
}
