import fs from 'node:fs';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { bash, command, hooksOn, isRunning, REPO, rules, sandbox } from '../support/sandbox.js';
import { BUILT, builtEngine, fire, runHost } from './built.js';

const TELLS_PARENT = command('echo $PPID');
/** Notes its parent, itself and a child, and then only SIGKILL ends it. */
const STUBBORN = command(`trap '' TERM; sleep 60 & echo $PPID $$ $! >> ../pids; wait`);
const PATIENT = { timeout: 20_000 };

const parentOf = (outcome) => Number(outcome.hooks[0].stdout);
const withHelper = async (box, ...handlers) => (await builtEngine(box, handlers, { helper: 'on' })).session();

async function notedPids(box) {
  await expect.poll(() => box.exists('pids') && box.read('pids'), PATIENT).toMatch(/\n$/);
  return box.read('pids').trim().split(' ').map(Number);
}

describe('a start through the helper is like a direct one', () => {
  test.each([
    ['input, folder, environment', command('cat; pwd; env | sort; umask')],
    // With `exec`, since a shell blocks every signal for the moment in which it forks.
    ['descriptors', command('exec ls /proc/self/fd')],
    ['signals', command(`exec grep '^Sig[IB]' /proc/self/status`)],
    ['exit code and stderr', command(`printf 'é😀\\377' >&2; exit 2`)],
    ['a signal', command('kill -KILL $$')],
    ['a missing program', command('/no/such/program', { args: [] })],
    ['an argument that no system takes', command('echo', { args: ['a\0b'] })],
    ['a flood', command('head -c 17000000 /dev/zero | tr "\\0" x')],
    ['a timeout', command('sleep 60', { timeout: 0.2 })],
    ['a child that holds the pipes', command('sleep 2 & echo done')],
    ['going to the background', command(`echo '{"async":true}'; echo '{"systemMessage":"later"}'`)],
    [
      'a question',
      command(`echo '{"prompt":"q","message":"Go?","options":[]}'; head -n 2 | tail -n 1`, { interactive: true }),
    ],
  ])('%s', async (_, handler) => {
    const box = sandbox();
    const observe = async (helper) => {
      const session = (await builtEngine(box, [handler], { helper })).session({
        id: 'same',
        transcriptPath: '',
        ask: () => 'yes',
      });
      const seen = [await fire(session), await session.drainBackground()];
      return JSON.stringify(seen, (key, value) => (['startedAt', 'durationMs'].includes(key) ? undefined : value));
    };
    expect(await observe('on')).toBe(await observe('off'));
  });

  test('each hook reads its own event, however events of any size take turns', async () => {
    const handlers = [1, 2, 3].map((hook) => command(`tr -cd Z | wc -c # ${hook}`));
    const session = (await builtEngine(sandbox(), handlers, { helper: 'on', maxProcesses: 2 })).session({
      id: 'id',
      transcriptPath: '',
      cwd: '/',
    });
    const sizes = [3_000_000, 1, 70_000, 0];
    const outcomes = await Promise.all(sizes.map((size) => session.fire('PreToolUse', bash('Z'.repeat(size)))));
    expect(outcomes.map(({ hooks }) => hooks.map(({ stdout }) => Number(stdout)))).toEqual(
      sizes.map((size) => [size, size, size]),
    );
  });

  test.runIf(process.platform === 'linux')('also after the host has changed its umask', async () => {
    const body = `await fire(); process.umask(0o077); print((await fire()).hooks[0].stdout);`;
    expect((await runHost(sandbox(), [command('umask')], body)).json()).toBe('0077\n');
  });
});

describe('the choice', () => {
  test.runIf(process.platform === 'linux')('by default a host starts hooks itself until it is large', async () => {
    const body = `
      const isDirect = async () => Number((await fire()).hooks[0].stdout) === process.pid;
      const small = await isDirect();
      globalThis.ballast = Buffer.alloc(250e6, 1);
      print([small, await isDirect()]);`;
    expect((await runHost(sandbox(), [TELLS_PARENT], body, { helper: 'auto' })).json()).toEqual([true, false]);
  });

  test('HOOKWRIGHT_HELPER chooses, unless the option does', async () => {
    const box = sandbox();
    const env = { ...box.env, HOOKWRIGHT_HELPER: 'on' };
    const parent = async (options) => parentOf(await fire((await builtEngine(box, [TELLS_PARENT], options)).session()));
    expect(await parent({ env })).not.toBe(process.pid);
    expect(await parent({ env, helper: 'off' })).toBe(process.pid);
  });

  test.each([
    [{ helper: true }, 'The option helper cannot be true. Use "auto", "on" or "off".'],
    [{ env: { HOOKWRIGHT_HELPER: '1' } }, 'HOOKWRIGHT_HELPER cannot be "1".'],
    [{ maxProcesses: 1 }, 'maxProcesses cannot be 1. Give a whole number, 2 or more.'],
  ])('%j is refused', async (options, message) => {
    await expect(sandbox().engine(options)).rejects.toThrow(message);
  });

  test('two engines share the helper but no environment, and the last to close ends it', async () => {
    const box = sandbox();
    const engineNamed = (NAME) =>
      builtEngine(box, [command('echo $PPID; echo $NAME >&2')], { helper: 'on', env: { ...box.env, NAME } });
    const [a, b] = [await engineNamed('a'), await engineNamed('b')];
    const outcomes = await Promise.all([fire(a.session()), fire(b.session())]);
    const helper = parentOf(outcomes[0]);
    expect(outcomes.map((outcome) => [parentOf(outcome), outcome.hooks[0].stderr])).toEqual([
      [helper, 'a\n'],
      [helper, 'b\n'],
    ]);
    await a.close();
    expect(parentOf(await fire(b.session()))).toBe(helper);
    await b.close();
    expect(isRunning(helper)).toBe(false);
  });
});

describe('the end of the host', () => {
  test('the helper does not keep it alive, and goes with it', async () => {
    const helper = parentOf((await runHost(sandbox(), [TELLS_PARENT], 'print(await fire())')).json());
    await expect.poll(() => isRunning(helper), PATIENT).toBe(false);
  });

  test.each([
    ['process.exit()', (pid) => process.kill(pid, 'SIGUSR2')],
    ['SIGKILL', (pid) => process.kill(pid, 'SIGKILL')],
    ['SIGKILL to its whole group', (pid) => process.kill(-pid, 'SIGKILL')],
  ])('%s takes the running hooks along', async (_, end) => {
    const box = sandbox();
    const host = runHost(box, [STUBBORN], `process.on('SIGUSR2', () => process.exit()); await fire();`);
    const pids = await notedPids(box);
    end(host.child.pid);
    await host;
    await expect.poll(() => pids.filter(isRunning), PATIENT).toEqual([]);
  });
});

describe('the end of the helper', () => {
  test.each(['SIGKILL', 'SIGTERM'])('by %s ends its hooks, which fail and are not run again', async (signal) => {
    const box = sandbox();
    const firing = fire(await withHelper(box, { ...STUBBORN, onFailure: 'block' }));
    const pids = await notedPids(box);
    process.kill(pids[0], signal);
    const outcome = await firing;
    expect([outcome.blocked, rules(outcome)]).toEqual([true, ['helper-lost']]);
    await expect.poll(() => pids.filter(isRunning), PATIENT).toEqual([]);
    expect(await notedPids(box)).toEqual(pids);
  });

  test.each(['SIGKILL', 'SIGSTOP'])('by %s while it is idle costs no hook its answer', async (signal) => {
    const box = sandbox();
    const session = await withHelper(box, command('echo $PPID; echo ran >> ../log', { timeout: 3 }));
    const first = parentOf(await fire(session));
    process.kill(first, signal);
    const outcome = await fire(session);
    expect(outcome.hooks[0].status).toBe('ok');
    expect([first, process.pid]).not.toContain(parentOf(outcome));
    expect(box.read('log')).toBe('ran\nran\n');
  });

  test('a timeout holds even when the helper has stopped answering', async () => {
    const box = sandbox();
    const firing = fire(await withHelper(box, { ...STUBBORN, timeout: 2 }));
    const pids = await notedPids(box);
    process.kill(pids[0], 'SIGSTOP');
    expect((await firing).hooks[0].status).toBe('failed');
    await expect.poll(() => pids.filter(isRunning), PATIENT).toEqual([]);
  });
});

describe('where the helper cannot run', () => {
  const GUARD = command('echo no >&2; exit 2');
  const expectDirectStart = (outcome, why) => {
    expect(outcome.blocked).toBe(true);
    expect(outcome.diagnostics).toMatchObject([{ rule: 'helper-unavailable', message: expect.stringContaining(why) }]);
  };

  test.each([
    ['is not Node', 'app', '#!/bin/sh\ntouch "$TMPDIR/second-host"'],
    ['failed to start', 'node', '#!/bin/sh\nexit 1'],
    ['failed to start', 'node', undefined],
  ])('an execPath that %s gives a direct start and a warning', async (why, name, script) => {
    const box = sandbox(script ? { [name]: script } : {});
    const before = `process.execPath = ${JSON.stringify(box.path(name))};`;
    expectDirectStart((await runHost(box, [GUARD], 'print(await fire())', { before })).json(), why);
    expect(box.exists('second-host')).toBe(false);
  });

  test.each(['esm', 'cjs'] as const)('so does a host that bundles Hookwright as %s', async (format) => {
    const box = sandbox();
    const options = { projectDir: box.project, trusted: true, helper: 'on', settings: hooksOn('PreToolUse', GUARD) };
    const contents = `
      import { createEngine } from ${JSON.stringify(BUILT)};
      createEngine(${JSON.stringify(options)})
        .then((engine) => engine.session().fire('PreToolUse', ${JSON.stringify(bash('ls'))}))
        .then((outcome) => console.log(JSON.stringify(outcome)));`;
    fs.symlinkSync(`${REPO}node_modules`, box.path('node_modules'));
    const outfile = box.path(format === 'esm' ? 'host.mjs' : 'host.cjs');
    await build({
      stdin: { contents, resolveDir: box.root },
      bundle: true,
      platform: 'node',
      packages: 'external',
      logLevel: 'error',
      format,
      outfile,
    });
    expectDirectStart((await box.node([outfile])).json(), 'bundles it');
  });
});

test.runIf(fs.existsSync('/proc/self/fd')).each(['off', 'on'])(
  'with the helper %s, running out of descriptors fails the hook and leaks nothing',
  async (helper) => {
    const body = `
      await fire();
      await engine.close();
      const count = () => fs.readdirSync('/proc/self/fd').length;
      const [before, held, seen] = [count(), [], []];
      try { for (;;) held.push(fs.openSync('/dev/null')); } catch {}
      for (let free = 0; free < 12; free++) {
        const { hooks, diagnostics } = await fire();
        seen.push(hooks[0].status === 'ok' ? 'ok' : diagnostics.find(({ severity }) => severity === 'error').message);
        fs.closeSync(held.pop());
      }
      for (const descriptor of held) fs.closeSync(descriptor);
      const after = await fire();
      await engine.close();
      await new Promise((resolve) => setTimeout(resolve, 100));
      print({ seen: [...new Set(seen)], after: after.diagnostics, leaked: count() - before });`;
    expect((await runHost(sandbox(), [command('true')], body, { helper })).json()).toEqual({
      seen: ['The hook could not run /bin/sh (EMFILE).', 'ok'],
      after: [],
      leaked: 0,
    });
  },
);
