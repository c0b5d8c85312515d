export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median milliseconds of each contender. They take turns, so that a change in the machine's load hits all alike. */
export async function race(contenders, { rounds, warmUp = Math.ceil(rounds / 10) }) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, times: [] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { work, times } of round % 2 ? entries : entries.toReversed()) {
      const start = performance.now();
      await work();
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

export const duration = (ms) => (ms < 0.1 ? `${(ms * 1000).toPrecision(3)} µs` : `${Number(ms.toPrecision(3))} ms`);

/** Prints a ratio against its target, which is `atMost` or `atLeast`. A miss fails the run. */
export function report(name, ratio, { atMost, atLeast }, detail) {
  const isMet = atMost === undefined ? ratio >= atLeast : ratio <= atMost;
  const target = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  console.log(`${isMet ? 'met ' : 'MISS'}  ${name}: ${ratio.toFixed(2)} times (${target}; ${detail})`);
  if (!isMet) process.exitCode = 1;
}
