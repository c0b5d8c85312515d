import { commands, fire, repeated, sessionWith } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

const TIMES = 500;

const [inCode, inShell] = [await sessionWith(), await sessionWith(commands('true'))];
inCode.on('PreToolUse', async () => ({}));
const { callbacks, command } = await race(
  { callbacks: repeated(TIMES, () => fire(inCode, 1)), command: () => fire(inShell, 1) },
  { rounds: 200 },
);

const callback = callbacks / TIMES;
report('One callback hook', command / callback, { atLeast: 200 }, `${duration(callback)} against ${duration(command)}`);
