/** How many results may wait behind a slow item, for each worker. Most events select no hook, and finish at once. */
const LOOKAHEAD = 32;

/** Works on up to `width` items at once, and gives the results in the items' order, so that a report never varies. */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const queue: Promise<Result>[] = [];
  const running = new Set<Promise<Result>>();
  let wake = (): void => {};
  for await (const item of items) {
    const result = work(item);
    queue.push(result);
    running.add(result);
    const settled = (): void => {
      running.delete(result);
      wake();
    };
    // A rejection is met when its turn comes.
    result.then(settled, settled);
    if (running.size >= width)
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    while (queue[0] && (!running.has(queue[0]) || queue.length > width * LOOKAHEAD)) yield* queue.splice(0, 1);
  }
  yield* queue;
}
