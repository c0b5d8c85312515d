/** The first item whose key an earlier one has. */
export function findRepeated<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item | undefined {
  const seen = new Set<unknown>();
  for (const item of items) {
    if (seen.has(keyOf(item))) return item;
    seen.add(keyOf(item));
  }
  return undefined;
}

export type NonEmpty<Item> = [Item, ...Item[]];

/** Items without a key are left out. */
export function groupBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | undefined,
): Map<string, NonEmpty<Item>> {
  const groups = new Map<string, NonEmpty<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
