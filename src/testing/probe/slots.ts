import { isObject, type JsonObject } from '../../protocol/json.js';

export type SlotKind = 'command' | 'file' | 'folder' | 'url' | 'text';

/** A field of an event that holds whatever a user, a model or a tool wrote. */
export interface Slot {
  path: string[];
  kind: SlotKind;
  value: string;
}

const FREE_TEXT = `prompt content old_string new_string oldString newString new_source description pattern query stdout stderr
  result message last_assistant_message delta compact_summary task_subject task_description error error_details command_args`;

const KINDS = new Map<string, SlotKind>([
  ['command', 'command'],
  ['file_path', 'file'],
  ['filePath', 'file'],
  ['notebook_path', 'file'],
  ['path', 'folder'],
  ['url', 'url'],
  ...FREE_TEXT.split(/\s+/).map((key): [string, SlotKind] => [key, 'text']),
]);

export function kindOfField(key: string): SlotKind | undefined {
  return KINDS.get(key);
}

export function slotsOf(fields: object, above: string[] = []): Slot[] {
  return Object.entries(fields).flatMap(([key, value]: [string, unknown]) => {
    const path = [...above, key];
    if (typeof value === 'object' && value !== null) return slotsOf(value, path);
    const kind = kindOfField(key);
    return kind && typeof value === 'string' ? { path, kind, value } : [];
  });
}

/** A copy of the fields in which each of the slots has its value. */
export function withSlots(fields: JsonObject, slots: readonly { path: string[]; value: unknown }[]): JsonObject {
  const copy = structuredClone(fields);
  for (const { path, value } of slots) {
    let holder: object = copy;
    for (const key of path.slice(0, -1)) {
      const inner: unknown = Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
      const next = isObject(inner) || Array.isArray(inner) ? inner : {};
      setOwn(holder, key, next);
      holder = next;
    }
    setOwn(holder, path.at(-1) ?? '', value);
  }
  return copy;
}

/** A key may come from a hook's code, and so be `__proto__`. */
function setOwn(holder: object, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A copy of the fields with every slot changed. */
export function mapSlots(fields: JsonObject, change: (slot: Slot) => string): JsonObject {
  return withSlots(
    fields,
    slotsOf(fields).map((slot) => ({ path: slot.path, value: change(slot) })),
  );
}
