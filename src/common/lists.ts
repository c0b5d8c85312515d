/** The first item whose key an earlier one has. */
export function findRepeated<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item | undefined {
  const seen = new Set<unknown>();
  for (const item of items) {
    if (seen.has(keyOf(item))) return item;
    seen.add(keyOf(item));
  }
  return undefined;
}
