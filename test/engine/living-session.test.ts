import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import {
  bash,
  command,
  hooksOn,
  isRunning,
  own,
  prints,
  project,
  REPO,
  rules,
  sandbox,
  texts,
} from '../support/sandbox.js';

const GATE = 'until [ -e go ]; do sleep 0.02; done';
const afterTool = (...handlers) => project(hooksOn('PostToolUse', ...handlers));

describe('a background hook', () => {
  const reply = prints({
    ...own('PostToolUse', { additionalContext: 'tests pass' }),
    systemMessage: 'all 12',
    decision: 'block',
  }).command;

  test.each([
    ['async', command(`cat > input; ${GATE}; ${reply}`, { async: true })],
    ['declared', command(`cat > input; echo '{"async":true}'; ${GATE}; ${reply}`)],
  ])('(%s) decides nothing, and its messages are collected once', async (_, handler) => {
    const box = afterTool(handler);
    const session = await box.session();
    expect(await session.fire('PostToolUse', bash('ls'))).toMatchObject({
      toModel: [],
      hooks: [{ status: 'background' }],
    });
    expect(session.collectBackground()).toEqual([]);
    box.write('project/go', '');
    const [result] = await session.drainBackground();
    expect([texts(result.toModel), rules(result), result.wake]).toEqual([
      ['tests pass', 'all 12'],
      ['background-decision'],
      false,
    ]);
    expect(JSON.parse(box.read('project/input')).tool_name).toBe('Bash');
    expect(session.collectBackground()).toEqual([]);
  });

  test('is held to its declared timeout', async () => {
    const session = await afterTool(command(`echo '{"async":true,"asyncTimeout":50}'; sleep 400`)).session();
    await session.fire('PostToolUse', bash('ls'));
    expect(rules((await session.drainBackground())[0])).toEqual(['timeout']);
  });

  test.each([
    ['echo out; echo err >&2; exit 2', [['err']]],
    ['echo out; exit 2', [['out']]],
    ['echo out', []],
  ])('with asyncRewake wakes the host on exit 2: %s', async (script, woken) => {
    const session = await afterTool(command(script, { asyncRewake: true })).session();
    const seen = [];
    session.onWake((result) => seen.push(texts(result.toModel)));
    await session.fire('PostToolUse', bash('ls'));
    await session.drainBackground();
    expect(seen).toEqual(woken);
  });

  test("outlives its event's signal, and is drained on close", async () => {
    const box = afterTool(command(`${GATE}; touch done`, { async: true }));
    const session = await box.session();
    const controller = new AbortController();
    await session.fire('PostToolUse', bash('ls'), { signal: controller.signal });
    controller.abort();
    const closing = session.close({ background: 'drain' });
    box.write('project/go', '');
    expect(await closing).toMatchObject([{ run: { status: 'ok' } }]);
    expect(box.exists('project/done')).toBe(true);
  });

  test('is cancelled on close otherwise', async () => {
    const box = afterTool(command('echo $$ > pid.new; mv pid.new pid; exec sleep 400', { async: true }));
    const session = await box.session();
    await session.fire('PostToolUse', bash('ls'));
    await expect.poll(() => box.exists('project/pid'), { timeout: 20_000 }).toBe(true);
    expect(await session.close()).toMatchObject([{ run: { status: 'cancelled' } }]);
    expect(isRunning(Number(box.read('project/pid')))).toBe(false);
    await expect(session.fire('Stop', {})).rejects.toThrow('closed');
  });
});

describe('a question', () => {
  const question = (id) => JSON.stringify({ prompt: id, message: 'Deploy?', options: [{ key: 'y', label: 'Yes' }] });
  const asking = (id, more = { interactive: true }) =>
    command(`read -r input; echo '${question(id)}'; read -r answer; echo "got $answer" >&2; exit 2`, more);

  test('goes to the host one at a time, and the choice comes back on stdin', async () => {
    let open = 0;
    const ask = async ({ message, options }) => {
      expect([++open, message]).toEqual([1, 'Deploy?']);
      await new Promise((resolve) => setTimeout(resolve, 50));
      open--;
      return options[0].key;
    };
    const outcome = await (await afterTool(asking('a'), asking('b')).session({}, { ask })).fire(
      'PostToolUse',
      bash('ls'),
    );
    expect(texts(outcome.toModel)).toEqual(['a', 'b'].map((id) => `got {"prompt_response":"${id}","selected":"y"}`));
    expect([outcome.hooks[0].stdout, outcome.diagnostics]).toEqual(['', []]);
  });

  test('that nobody can answer ends in end of file', async () => {
    const outcome = await (await afterTool(asking('a')).session()).fire('PostToolUse', bash('ls'));
    expect([texts(outcome.toModel), rules(outcome)]).toEqual([['got'], ['question-unanswered']]);
  });

  test('is withdrawn when its hook times out', async () => {
    let signal: AbortSignal | undefined;
    const ask = (_, context) => {
      signal = context.signal;
      return new Promise(() => {});
    };
    const session = await afterTool(asking('a', { interactive: true, timeout: 2 })).session({}, { ask });
    expect([rules(await session.fire('PostToolUse', bash('ls'))), signal?.aborted]).toEqual([['timeout'], true]);
  });

  test('needs "interactive"', async () => {
    const session = await afterTool(asking('a', {})).session({}, { ask: () => 'y' });
    expect(rules(await session.fire('PostToolUse', bash('ls')))).toContain('question-ignored');
  });
});

describe('env files', () => {
  test('become a prelude in configuration order, and variables', async () => {
    const write = (line) => `echo '${line}' >> "$CLAUDE_ENV_FILE"`;
    const box = project(
      hooksOn(
        'SessionStart',
        command(`sleep 0.1; ${write('export A="one two"')}`),
        command(write('export B="$A!" PATH=/only')),
      ),
    );
    const session = await box.session();
    await session.fire('SessionStart', { source: 'startup' });
    expect(session.envPrelude()).toBe('export A="one two"\nexport B="$A!" PATH=/only\n');
    expect(await session.resolveEnv()).toEqual({ A: 'one two', B: 'one two!', PATH: '/only' });
    expect(fs.readdirSync(box.root).filter((name) => name.startsWith('hookwright-env'))).toEqual([]);
  });

  test('that cannot be run are an error', async () => {
    const session = await project(hooksOn('Setup', command('echo "export A=)" > "$CLAUDE_ENV_FILE"'))).session();
    await session.fire('Setup', { trigger: 'init' });
    await expect(session.resolveEnv()).rejects.toThrow('CLAUDE_ENV_FILE cannot be run');
  });

  test('follow the working directory', async () => {
    const box = project(hooksOn('CwdChanged', command('echo "export HERE=$(basename "$PWD")" > "$CLAUDE_ENV_FILE"')), {
      'project/a/b/file': '',
    });
    const session = await box.session();
    await session.setCwd('a');
    expect((await session.setCwd('b')).event).toBe('CwdChanged');
    expect([await session.setCwd('.'), session.envPrelude()]).toEqual([undefined, 'export HERE=b\n']);
  });
});

describe('telemetry', () => {
  test('reports start, progress and response', async () => {
    const box = afterTool(command(`echo working; ${GATE}`));
    const session = await box.session({ includeHookEvents: true });
    const seen = [];
    session.onHookEvent((event) => {
      seen.push(event);
      if (event.type === 'progress') box.write('project/go', '');
    });
    await session.fire('PostToolUse', bash('ls'));
    expect(seen).toMatchObject([
      { type: 'started', id: 1, event: 'PostToolUse' },
      { type: 'progress', id: 1, stdout: 'working\n' },
      { type: 'response', id: 1, run: { exitCode: 0, status: 'ok' } },
    ]);
  });

  test.each([
    [{}, ['SessionStart']],
    [{ CLAUDE_CODE_REMOTE: 'true' }, ['SessionStart', 'Stop']],
  ])('with the environment %j covers %j', async (env, events) => {
    const session = await sandbox().session({ env });
    const seen = new Set();
    session.onHookEvent(({ event }) => seen.add(event));
    for (const event of ['SessionStart', 'Stop']) {
      session.on(event, () => {});
      await session.fire(event, { source: 'startup' });
    }
    expect([...seen]).toEqual(events);
  });

  test('is not harmed by a listener that throws', async () => {
    const warned = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const session = await afterTool(command('echo no >&2; exit 2')).session({ includeHookEvents: true });
    session.onHookEvent(() => JSON.parse('{'));
    session.onHookEvent(() => Promise.reject(new Error('late')));
    expect(texts((await session.fire('PostToolUse', bash('ls'))).toModel)).toEqual(['no']);
    await expect.poll(() => warned.mock.calls.length).toBe(4);
    warned.mockRestore();
  });
});

test('after close() nothing keeps the program alive', async () => {
  const box = sandbox({
    'project/main.mjs': `
      import http from 'node:http';
      import { createEngine } from ${JSON.stringify(`${REPO}/dist/index.js`)};
      const server = http.createServer((_, response) => response.end());
      server.keepAliveTimeout = 0;
      await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
      const session = (await createEngine({ projectDir: '.', trusted: true, includeHookEvents: true })).session();
      session.onHookEvent(() => {});
      await session.watch();
      session.addHook('Stop', { type: 'http', url: 'http://127.0.0.1:' + server.address().port });
      session.addHook('Stop', { type: 'command', command: 'sleep 400', async: true });
      const { hooks } = await session.fire('Stop', {});
      session.on('Notification', () => new Promise(() => {}));
      const hanging = session.fire('Notification', { notification_type: 'idle_prompt' });
      await session.close();
      // The server's end of a connection that was left open would keep this program running.
      server.unref();
      console.log(hooks.map(({ status }) => status).join(), (await hanging).aborted);`,
  });
  expect(await box.node(['main.mjs'])).toMatchObject({ code: 0, stdout: 'ok,background true\n', stderr: '' });
});
