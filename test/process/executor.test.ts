import { spawn, spawnSync } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { openHost } from '../engine/turn/host.js';
import { bash, command, hooksOn, isRunning, REPO, rules, sandbox, texts } from '../support/sandbox.js';

/** An engine for a project that is not on this machine. Its executor runs all in the sandbox's project, and keeps the requests. */
async function remote(settings, executor, sessionOptions = {}) {
  const [box, requests] = [sandbox(), []];
  const usual = ({ file, args, env }) => spawn(file, args, { cwd: box.project, env });
  const recording = (request) => {
    requests.push(request);
    return (executor ?? usual)(request, usual);
  };
  const options = { projectDir: '/no/such/workspace', sources: { project: settings }, executor: recording };
  return { box, requests, ...(await openHost(box, sessionOptions, options)) };
}

test('every process goes through it: both forms, env files and their resolution', async () => {
  const settings = {
    hooks: {
      SessionStart: [{ hooks: [command('echo "export SEEN=$TENANT" >> "$CLAUDE_ENV_FILE"')] }],
      PreToolUse: [{ hooks: [command('printf', { args: ['{"systemMessage":"%s"}', '${CLAUDE_PROJECT_DIR}'] })] }],
    },
  };
  const { session, open, requests, warnings } = await remote(settings, undefined, { id: 'one', env: { TENANT: 'a' } });
  await session.start();
  expect(texts((await session.fire('PreToolUse', bash('ls'))).toUser)).toEqual(['/no/such/workspace']);
  expect(await session.resolveEnv()).toEqual({ SEEN: 'a' });
  expect(requests).toMatchObject(
    ['/bin/sh', 'printf', '/bin/sh'].map((file) => ({ file, cwd: '/no/such/workspace', sessionId: 'one' })),
  );
  expect(requests[0].paths).toEqual([
    { path: expect.stringMatching(/hookwright-transcript-/), isWritable: false },
    { path: requests[0].env.CLAUDE_ENV_FILE, isWritable: true },
  ]);
  await open({ id: 'two', env: { TENANT: 'b' } }).start();
  expect([requests[3].env.TENANT, warnings()]).toEqual(['b', []]);
});

test('it need not be a child process, and may answer later', async () => {
  const inMemory = async () => {
    const process = Object.assign(new EventEmitter(), {
      stdin: new PassThrough(),
      stdout: new PassThrough(),
      stderr: new PassThrough(),
      kill() {},
    });
    process.stdin.on('data', (event) => {
      process.stderr.end(`No ${JSON.parse(event).tool_name}.`);
      process.stdout.end();
      process.emit('exit', 2, null);
    });
    return process;
  };
  const { session } = await remote(hooksOn('PreToolUse', command('guard')), inMemory);
  expect(texts((await session.fire('PreToolUse', bash('ls'))).toModel)).toEqual(['No Bash.']);
});

test.each([
  ['throws', () => JSON.parse('{'), 'cannot-start'],
  ['gives no process', () => ({}), 'cannot-start'],
  ['starts nothing', () => spawn('/no/such/program'), 'cannot-start'],
  ['never answers', () => new Promise(() => {}), 'timeout'],
])('a guard stays closed when the executor %s', async (_, executor, rule) => {
  const { session } = await remote(
    hooksOn('PreToolUse', command('true', { onFailure: 'block', timeout: 0.2 })),
    executor,
  );
  const outcome = await session.fire('PreToolUse', bash('ls'));
  expect([outcome.blocked, rules(outcome)]).toEqual([true, [rule]]);
});

test('a hook that outlasts its timeout is killed, even if it ignores the first signal', async () => {
  const { session, box } = await remote(
    hooksOn('Stop', command('trap "" TERM; echo $$ > pid; exec sleep 100', { timeout: 0.5 })),
  );
  await session.fire('Stop', {});
  expect(isRunning(Number(box.read('project/pid')))).toBe(false);
});

test('a project that is not on this machine, and whose settings are not given, is warned of', async () => {
  const engine = await sandbox().engine({ projectDir: '/no/such/workspace', executor: () => {} });
  expect(rules(engine)).toEqual(['settings-unread']);
});

const hasBubblewrap = spawnSync('bwrap', ['--ro-bind', '/', '/', '--unshare-all', 'true']).status === 0;

test.skipIf(!hasBubblewrap)('the bubblewrap example confines its hooks', async () => {
  const box = sandbox();
  const { stdout, stderr } = await box.node([`${REPO}/examples/sandbox/agent.mjs`], { env: { HOST_SECRET: 'a' } });
  expect([stdout.trim().split('\n'), stderr]).toEqual([
    [
      "start: in /workspace for acme; the host's secret is unset; the project is read-only",
      'env: {"TENANT_MODE":"acme"}',
      'rm -r build: denied',
      'ls: ok',
      'stop: the transcript has the prompt',
    ],
    '',
  ]);
});
