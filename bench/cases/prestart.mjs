// A Node guard that was started while the model was thinking, against one that is started for its event.
import assert from 'node:assert';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEngine } from '../../dist/index.js';
import { duration, median, report } from '../measure.mjs';

const THINKING_MS = 200;
const ROUNDS = 30;

fs.writeFileSync(
  'guard.mjs',
  `let text = '';
  for await (const chunk of process.stdin) text += chunk;
  if (JSON.parse(text).tool_input.command.includes('--force')) {
    console.error('No.');
    process.exitCode = 2;
  }`,
);
const settings = { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'node guard.mjs' }] }] } };

const contenders = await Promise.all(
  [false, true].map(async (prestart) => {
    const engine = await createEngine({ projectDir: '.', trusted: true, settings, prestart });
    return { engine, session: engine.session(), times: [] };
  }),
);
for (let round = 0; round < ROUNDS; round++) {
  for (const { session, times } of contenders) {
    await sleep(THINKING_MS);
    const start = performance.now();
    const { blocked } = await session.fire('PreToolUse', {
      tool_name: 'Bash',
      tool_input: { command: 'git push --force' },
    });
    times.push(performance.now() - start);
    assert.ok(blocked);
  }
}
await Promise.all(contenders.map(({ engine }) => engine.close()));

const [cold, warm] = contenders.map(({ times }) => median(times));
report(
  'a prestarted Node guard is faster than a cold one',
  cold / warm,
  { atLeast: 4 },
  `${duration(warm)} against ${duration(cold)}`,
);
