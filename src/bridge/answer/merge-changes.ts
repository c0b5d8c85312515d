import { isDeepStrictEqual } from 'node:util';
import { fieldsOf, isObject, withoutUndefined } from '../../protocol/json.js';

/**
 * Applies to `current` what one process changed from `before` to `after`, and keeps what others changed meanwhile.
 * Objects are merged by key, and lists by the items that were added or removed.
 */
export function mergeChanges(before: unknown, after: unknown, current: unknown): unknown {
  if (isDeepStrictEqual(before, after)) return current;
  if (isDeepStrictEqual(before, current)) return after;
  if (Array.isArray(after) && Array.isArray(current)) {
    const old = Array.isArray(before) ? before : [];
    const kept = current.filter((item) => has(after, item) || !has(old, item));
    return [...kept, ...after.filter((item) => !has(old, item) && !has(kept, item))];
  }
  if (!isObject(after) || !isObject(current)) return after;
  const old = fieldsOf(before);
  const keys = Object.keys({ ...current, ...after });
  return withoutUndefined(
    Object.fromEntries(keys.map((key) => [key, mergeChanges(old[key], after[key], current[key])])),
  );
}

function has(list: readonly unknown[], wanted: unknown): boolean {
  return list.some((item) => isDeepStrictEqual(item, wanted));
}
