import { commands, fire, sessionWith, spawnTrue } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

const session = await sessionWith(commands('true'));
// V8 needs about this many events to optimise the path that they take.
const warmUp = 2000;
const { spawn, hook } = await race({ spawn: spawnTrue, hook: () => fire(session, 1) }, { rounds: 1000, warmUp });

report('One `true` hook, small host', hook / spawn, { atMost: 1.15 }, `${duration(hook)} against ${duration(spawn)}`);
