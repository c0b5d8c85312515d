import { fork } from 'node:child_process';
import { once } from 'node:events';
import { commands, fire, sessionWith, spawnTrue } from '../hosts.mjs';
import { duration, median, race, report } from '../measure.mjs';

const smallHost = fork(new URL('../small-host.mjs', import.meta.url));
const inSmallHost = [];
async function spawnInSmallHost() {
  smallHost.send('spawn');
  const [ms] = await once(smallHost, 'message');
  inSmallHost.push(ms);
}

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
const fireHook = noting(blocked.hook, () => fire(session, 1));
const { hook } = await race({ small: spawnInSmallHost, hook: fireHook }, { rounds: 300 });
smallHost.disconnect();
const small = median(inSmallHost);
report(
  "One `true` hook, host at 1 GB, against a small host's spawn",
  hook / small,
  { atMost: 2 },
  `${duration(hook)} against ${duration(small)}`,
);

await race({ spawn: noting(blocked.spawn, spawnTrue), hook: fireHook }, { rounds: 100 });
const [bySpawn, byHook] = [median(blocked.spawn), median(blocked.hook)];
report(
  'The same, event loop blocked less than by a spawn from that host',
  bySpawn / byHook,
  { atLeast: 20 },
  `${duration(byHook)} against ${duration(bySpawn)}`,
);
