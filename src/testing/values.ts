import { isObject, type JsonObject } from '../protocol/json.js';

/** A copy of a JSON value with every text in it changed. */
export function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, part: unknown) => (typeof part === 'string' ? change(part) : part));
}

/** Objects are merged key by key. Any other value replaces what was there. */
export function mergeDeep(base: JsonObject, changes: JsonObject): JsonObject {
  const changed = Object.entries(changes).map(([key, value]) => {
    const before = base[key];
    return [key, isObject(before) && isObject(value) ? mergeDeep(before, value) : value];
  });
  return { ...base, ...Object.fromEntries(changed) };
}

export function toList<Item>(value: Item | Item[]): Item[] {
  return Array.isArray(value) ? value : [value];
}
