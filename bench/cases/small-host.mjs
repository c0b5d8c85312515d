import { commands, fire, sessionWith, spawnTrue } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

const session = await sessionWith(commands('true'));
const { spawn, hook } = await race({ spawn: spawnTrue, hook: () => fire(session, 1) }, { rounds: 500 });

report('One `true` hook, small host', hook / spawn, { atMost: 1.15 }, `${duration(hook)} against ${duration(spawn)}`);
