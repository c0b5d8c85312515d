import { commands, fire, sessionWith, spawnTrue } from '../hosts.mjs';
import { duration, median, race, report } from '../measure.mjs';

// Filled, so that the pages exist. It is global so that it is never collected.
globalThis.ballast = Array.from({ length: 1024 }, () => Buffer.alloc(1024 * 1024, 1));

const session = await sessionWith(commands('true'));
const blocked = { spawn: [], hook: [] };
/** Notes all the time that the event loop spends outside its wait for events. */
const noting = (times, work) => async () => {
  const before = performance.eventLoopUtilization();
  await work();
  times.push(performance.eventLoopUtilization(before).active);
};
const { spawn, hook } = await race(
  { spawn: noting(blocked.spawn, spawnTrue), hook: noting(blocked.hook, () => fire(session, 1)) },
  { rounds: 100 },
);

report('One `true` hook, host at 1 GB', spawn / hook, { atLeast: 10 }, `${duration(hook)} against ${duration(spawn)}`);
const [bySpawn, byHook] = [median(blocked.spawn), median(blocked.hook)];
report(
  'The same, event loop blocked less',
  bySpawn / byHook,
  { atLeast: 20 },
  `${duration(byHook)} against ${duration(bySpawn)}`,
);
