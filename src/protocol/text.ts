/** The start of a text on one line, for use inside a message. */
export function excerpt(text: string, length = 80): string {
  const head = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return head.length > length ? `${truncate(head, length - 1)}…` : head;
}

/** Cuts a text without splitting a surrogate pair. */
export function truncate(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The known name that was probably meant, if one is close enough. */
export function closestName(name: string, known: readonly string[]): string | undefined {
  const fold = (text: string): string =>
    text
      .slice(0, 64)
      .toLowerCase()
      .replace(/[_\- ]/g, '');
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(fold(name).length / 3)) + 1;
  for (const candidate of known) {
    const distance = editDistance(fold(name), fold(candidate));
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const replace = (above[column] ?? 0) + (from[row] === to[column] ? 0 : 1);
      current.push(Math.min(replace, (above[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    above = current;
  }
  return above[to.length] ?? 0;
}

/** Matches a pattern in which `*` spans anything. It never backtracks, so a long text stays cheap. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}
