import { commands, fire, repeated, sessionWith } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

const TIMES = 2000;

/** Half of the matchers are names, and half are regular expressions. */
async function missing(count) {
  const groups = Array.from({ length: count }, (_, index) => ({
    matcher: index % 2 ? `^mcp__server${index}__.*` : `Tool${index}`,
    ...commands(`true ${index}`),
  }));
  const session = await sessionWith(...groups);
  return repeated(TIMES, () => fire(session, 0));
}

const { one, many } = await race({ one: await missing(1), many: await missing(1000) }, { rounds: 100 });

const detail = `${duration(many / TIMES)} against ${duration(one / TIMES)}`;
report('No match among 1,000 hooks', many / one, { atMost: 1.5 }, detail);
