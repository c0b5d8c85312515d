import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bounded } from '../../src/process/bound.js';
import { bash, command, hooksOn, project, rules } from '../support/sandbox.js';

const fire = (session, options = {}) => session.fire('PreToolUse', bash('ls'), options);
const many = (count, text, more = {}) => Array.from({ length: count }, (_, n) => command(`${text} # ${n}`, more));
const open = async (maxProcesses, ...handlers) => {
  const box = project(hooksOn('PreToolUse', ...handlers));
  return { box, session: await box.session({ maxProcesses, helper: 'off' }) };
};

test('in any order of events the bound holds, a guard finds room, and everything settles', async () => {
  const step = fc.tuple(fc.constantFrom('guard', 'background', 'exit', 'end', 'move'), fc.nat());
  const property = fc.asyncProperty(fc.integer({ min: 2, max: 8 }), fc.array(step, { size: 'medium' }), check);
  await fc.assert(property);

  async function check(limit, steps) {
    const running = new Set();
    const launch = bounded((spec) => {
      const exited = new Promise((resolve) => {
        spec.exit = () => running.delete(spec) && resolve({ truncated: [] });
      });
      running.add(spec);
      expect(running.size).toBeLessThanOrEqual(limit);
      return { exited, end: spec.exit };
    }, limit);
    const jobs = [];
    for (const [action, number] of steps) {
      const job = jobs[number % jobs.length];
      if (action === 'exit') job?.spec.exit?.();
      else if (action === 'end') job?.child.end();
      else if (action === 'move' && running.has(job?.spec)) {
        job.child.moveToBackground();
        job.spec.background = true;
      } else if (action !== 'move') {
        const spec = { background: action === 'background' };
        const isOnlyGuard = !spec.background && [...running].every(({ background }) => background);
        jobs.push({ spec, child: launch(spec) });
        if (isOnlyGuard) expect(running.has(spec)).toBe(true);
      }
      await new Promise(setImmediate);
    }
    while (running.size > 0) {
      for (const spec of running) spec.exit();
      await new Promise(setImmediate);
    }
    await Promise.all(jobs.map(({ child }) => child.exited));
  }
});

describe('hooks beyond the bound', () => {
  test('wait their turn', async () => {
    const { box, session } = await open(2, ...many(6, 'echo 1 >> ../log; sleep 0.1; echo -1 >> ../log'));
    await fire(session);
    let running = 0;
    const counts = box
      .read('log')
      .trim()
      .split('\n')
      .map((change) => {
        running += Number(change);
        return running;
      });
    expect(counts).toHaveLength(12);
    expect(Math.max(...counts)).toBeLessThanOrEqual(2);
  });

  test('do not spend their timeout on waiting', async () => {
    const { session } = await open(2, ...many(2, 'sleep 2'), command('exit 2', { timeout: 1.5 }));
    expect((await fire(session)).permission).toBe('deny');
  });

  test('never start once the event is aborted', async () => {
    const { box, session } = await open(2, ...many(2, 'sleep 60'), command('touch ../ran'));
    const outcome = await fire(session, { signal: AbortSignal.timeout(100) });
    expect(outcome.hooks.map(({ status }) => status)).toEqual(['cancelled', 'cancelled', 'cancelled']);
    expect(box.exists('ran')).toBe(false);
  });

  test('are held to the budget of the end of a session', async () => {
    const box = project({
      hooks: { Stop: [{ hooks: many(2, 'sleep 60') }], SessionEnd: [{ hooks: many(1, 'true') }] },
    });
    const session = await box.session({ maxProcesses: 2, env: { CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS: '100' } });
    void session.fire('Stop', {});
    expect(rules(await session.fire('SessionEnd', { reason: 'other' }))).toEqual(['timeout']);
  });
});

describe('long background hooks leave room for a guard', () => {
  test('when they are declared', async () => {
    const { session } = await open(4, ...many(8, 'sleep 60', { async: true }), command('exit 2'));
    expect((await fire(session)).permission).toBe('deny');
  });

  test('when they go there by themselves: one too many is ended, and says so', async () => {
    const { session } = await open(4, ...many(4, `echo '{"async":true}'; sleep 60`), command('exit 2'));
    expect((await fire(session)).permission).toBe('deny');
    expect(session.collectBackground().flatMap(rules)).toEqual(['too-many-processes']);
  });

  test('and their queue has an end', async () => {
    const { session } = await open(2, command('sleep 60', { async: true }));
    for (let event = 0; event < 1002; event++) await fire(session);
    await expect.poll(() => session.collectBackground().flatMap(rules)).toEqual(['too-many-processes']);
  });
});

test('a deny is not lost because the host stalled past the timeout', async () => {
  const { box, session } = await open(2, command('touch ../answered; exit 2', { timeout: 0.2 }));
  await new Promise(setImmediate);
  const firing = fire(session);
  const until = Date.now() + 500;
  while (Date.now() < until || !box.exists('answered'));
  expect((await firing).permission).toBe('deny');
});
