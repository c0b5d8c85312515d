import { truncate } from '../../protocol/text.js';
import { namesSecret, REDACTED, redact } from './redact.js';

const CAPS = {
  text: 8_000,
  /** All the texts of one value. */
  characters: 32_000,
  /** What each text keeps once those are spent, so that ids and paths survive beside a large sibling. */
  shortText: 300,
  entries: 1_000,
  depth: 20,
};

/** Searched beyond the cut, so that a secret which lies across it is still recognised. */
const LOOK_AHEAD = 4_000;
const LEFT_OUT = '[left out]';

export function sanitiseText(text: string, cap = CAPS.text): string {
  const safe = redact(text.slice(0, cap + LOOK_AHEAD));
  if (safe.length <= cap && text.length <= cap + LOOK_AHEAD) return safe;
  const note = `… [cut from ${text.length} characters]`;
  return truncate(safe, cap - note.length) + note;
}

/** A copy that is fit to store and show: secrets redacted, size capped, nothing that JSON cannot hold. */
export function sanitise(root: unknown): unknown {
  let { characters, entries } = CAPS;
  const take = <Item>(items: Item[]): Item[] => {
    const taken = items.slice(0, entries);
    entries -= taken.length;
    return taken;
  };
  const copyText = (text: string): string => {
    const safe = sanitiseText(text, Math.max(CAPS.shortText, Math.min(CAPS.text, characters)));
    characters -= safe.length;
    return safe;
  };
  const copy = (value: unknown, depth: number): unknown => {
    if (typeof value === 'string') return copyText(value);
    if (typeof value === 'bigint') return String(value);
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Date) return value.toJSON();
    if (depth === CAPS.depth) return LEFT_OUT;
    if (Array.isArray(value)) {
      const items = take(value).map((item) => copy(item, depth + 1));
      return items.length < value.length ? [...items, LEFT_OUT] : items;
    }
    const all = Object.entries(value);
    const kept = take(all).map(([key, item]) => [
      sanitiseText(key, CAPS.shortText),
      ['string', 'number'].includes(typeof item) && namesSecret(key) ? REDACTED : copy(item, depth + 1),
    ]);
    return Object.fromEntries(kept.length < all.length ? [...kept, ['…', LEFT_OUT]] : kept);
  };
  return copy(root, 0);
}
