import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { hooksFile, hooksProject } from '../hooks-file/project.js';
import { bash, isRunning, texts } from '../support/sandbox.js';

const COUNTING = hooksFile(
  `on('PreToolUse', { matcher: 'Bash', onFailure: 'block' }, () => context('call ' + ++calls)),
  on('PreToolUse', { matcher: 'Write' }, () => {}),
  on('SessionStart', () => context('started')),
  on('UserPromptSubmit', () => context('prompted')),`,
  'let calls = 0;',
);
const PATIENT = { timeout: 20_000 };

async function resident(source = COUNTING, ...flags) {
  const project = hooksProject(source);
  await project.install('--resident', ...flags);
  onTestFinished(() => project.cli('serve', '--stop'));
  const config = () => JSON.parse(project.read('.claude/.hookwright/server.json'));
  return {
    ...project,
    config,
    start: () => project.fire('SessionStart', { source: 'startup' }),
    call: (line = 'ls') => project.fire('PreToolUse', bash(line)),
    status: async () => (await project.cli('serve', '--status', '--json')).json(),
    /** Resolves to the status code. */
    post({ headers = {}, body = JSON.stringify({ hook_event_name: 'PreToolUse', ...bash('ls') }), ...options } = {}) {
      const { port, secret } = config();
      const all = { authorization: `Bearer ${secret}`, ...headers };
      return new Promise((resolve, reject) => {
        const target = { host: '127.0.0.1', port, path: '/hookwright/hooks', method: 'POST', agent: false };
        const request = http.request({ ...target, headers: all, ...options }, (response) =>
          resolve(response.resume().statusCode),
        );
        request.on('error', reject).end(body);
      });
    },
  };
}

test('conversations that start at once get one server, which keeps state and stops when asked', async () => {
  const project = await resident();
  for (const outcome of await Promise.all([project.start(), project.start(), project.start()]))
    expect(outcome).toMatchObject({ toModel: [{ text: 'started' }], toUser: [] });
  expect(await project.call()).toMatchObject({ toModel: [{ text: 'call 1' }], hooks: [{ type: 'http' }] });
  expect(texts((await project.call()).toModel)).toEqual(['call 2']);
  const { pid, ...status } = await project.status();
  expect(status).toMatchObject({ running: true, conversations: 1, events: 2, handlers: 4 });
  expect((await project.cli('serve')).stdout).toContain(
    `already running on 127.0.0.1:${status.port}, as process ${pid}`,
  );

  expect((await project.install('--resident')).changed).toBe(false);
  expect((await project.cli('serve', '--stop', '--json')).json().stopped).toBe(true);
  await expect.poll(() => isRunning(pid), PATIENT).toBe(false);
  expect(await project.status()).toEqual({ running: false });
});

test('it reloads on an edit, and keeps the last good code and its state over a broken one', async () => {
  const project = await resident();
  await project.start();
  project.edit(COUNTING.replace("'call '", "'edited '"));
  expect(texts((await project.call()).toModel)).toEqual(['edited 1']);
  project.edit('export default [');
  const stillInUse = [{ text: expect.stringMatching(/hooks\.ts:1.*still in use/) }];
  expect(await project.call()).toMatchObject({ toModel: [{ text: 'edited 2' }], toUser: stillInUse });
  await project.cli('serve', '--stop');
  await project.start();
  expect(await project.call()).toMatchObject({ toModel: [{ text: 'edited 1' }], toUser: stillInUse });
  project.edit(COUNTING);
  expect(await project.call()).toMatchObject({ toModel: [{ text: 'call 1' }], toUser: [] });
});

test('a killed server leaves guards closed and the rest open, and is back by the next prompt', async () => {
  const project = await resident();
  await project.start();
  const { pid } = await project.status();
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => isRunning(pid), PATIENT).toBe(false);
  expect((await project.call()).permission).toBe('deny');
  expect((await project.fire('PreToolUse', { tool_name: 'Write', tool_input: {} })).blocked).toBe(false);
  expect(await project.fire('UserPromptSubmit', { prompt: 'a' })).toMatchObject({
    toModel: [{ text: 'prompted' }],
    toUser: [],
  });
  expect(await project.call()).toMatchObject({ blocked: false, toModel: [{ text: 'call 1' }] });
});

test('a stuck handler holds up no other event, loses no sibling, and is ended', async () => {
  const project = await resident(
    hooksFile(
      `on('PreToolUse', () => context('before')),
      on('PreToolUse', { if: 'Bash(spin *)', timeout: 600 }, async () => { writeFileSync('pid', String(process.pid)); await null; for (;;); }),
      on('PreToolUse', { if: 'Bash(brief *)', timeout: 0.2, onFailure: 'block' }, async () => { await null; for (;;); }),
      on('PreToolUse', () => context('after')),`,
      "import { writeFileSync } from 'node:fs';",
    ),
  );
  await project.start();
  const interrupt = new AbortController();
  const session = await project.box.session({ projectDir: project.dir });
  const spinning = session.fire('PreToolUse', bash('spin'), { signal: interrupt.signal });
  await expect.poll(() => project.exists('pid') && project.read('pid'), PATIENT).toBeTruthy();
  expect(texts((await project.call()).toModel)).toEqual(['before\n\nafter']);
  interrupt.abort();
  await spinning;
  await expect.poll(() => isRunning(Number(project.read('pid'))), PATIENT).toBe(false);

  const late = await project.call('brief');
  expect(late.permission).toBe('deny');
  expect(texts(late.toModel)).toEqual([expect.stringContaining('timed out after 0.2 s'), 'before\n\nafter']);
});

test('a stuck handler does not outlive a killed server', async () => {
  const project = await resident(
    hooksFile(
      "on('PreToolUse', () => { writeFileSync('pid', String(process.pid)); for (;;); }),",
      "import { writeFileSync } from 'node:fs';",
    ),
  );
  await project.start();
  const spinning = project.call();
  await expect.poll(() => project.exists('pid') && project.read('pid'), PATIENT).toBeTruthy();
  const stuck = Number(project.read('pid'));
  onTestFinished(() => void (isRunning(stuck) && process.kill(stuck, 'SIGKILL')));
  process.kill((await project.status()).pid, 'SIGKILL');
  await spinning;
  await expect.poll(() => isRunning(stuck), PATIENT).toBe(false);
});

test('only its owner may call it', async () => {
  const project = await resident();
  await project.start();
  expect(await project.post({ headers: { authorization: 'Bearer wrong' } })).toBe(401);
  expect(await project.post({ headers: { authorization: '' }, path: '/hookwright/stop' })).toBe(401);
  expect(await project.post({ headers: { host: 'rebound.example' } })).toBe(403);
  expect(await project.post({ headers: { origin: 'null' } })).toBe(403);
  expect(await project.post({ method: 'PUT' })).toBe(405);
  expect(await project.post({ headers: { 'content-length': 65 * 2 ** 20 } })).toBe(413);
  expect(
    await project.post({
      headers: { 'transfer-encoding': 'chunked' },
      path: '/hookwright/proof',
      body: 'a'.repeat(2000),
    }),
  ).toBe(413);
  expect(await project.post({ body: '{' })).toBe(400);
  expect(texts((await project.call()).toModel)).toEqual(['call 1']);
  for (const name of ['settings.local.json', '.hookwright/server.json'])
    expect(fs.statSync(project.path(`.claude/${name}`)).mode & 0o777).toBe(0o600);
});

test('the secret is never printed, and never goes into a file that git tracks', async () => {
  const project = await resident();
  for (const args of [
    ['install', '--resident'],
    ['install', '--resident', '--json'],
    ['list', '--json'],
  ])
    expect((await project.cli(...args)).stdout).not.toContain(project.config().secret);
  project.git('init');
  project.git('add', '-f', '.claude/settings.local.json');
  expect(await project.cli('install', '--resident')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Git tracks'),
  });
});

test('a stranger on the port is told no secret and drops the prompt, until a new install moves away', async () => {
  const project = await resident();
  const old = project.config();
  const heard = [];
  const stranger = http.createServer((request, response) => {
    heard.push(request.headers.authorization);
    response.end('{}');
  });
  await once(stranger.listen(old.port, '127.0.0.1'), 'listening');
  onTestFinished(() => void stranger.close());

  const taken = expect.stringContaining(`Port ${old.port} on 127.0.0.1 is taken`);
  expect(texts((await project.start()).toUser)).toEqual([taken]);
  expect(await project.fire('UserPromptSubmit', { prompt: 'a' })).toMatchObject({
    blocked: true,
    toUser: [{ text: taken }],
  });
  for (const args of [['serve'], ['serve', '--status'], ['install', '--resident', '--port', String(old.port)]])
    expect(await project.cli(...args)).toMatchObject({ code: 1, stderr: taken });
  await project.install('--resident');
  expect(project.config().secret).not.toBe(old.secret);
  await project.start();
  expect(texts((await project.call()).toModel)).toEqual(['call 1']);
  expect(new Set(heard)).toEqual(new Set([undefined]));
});

test('it stays while a conversation is alive, and exits after the last', async () => {
  const project = await resident(COUNTING, '--idle', '1');
  const { command } = project.settings().hooks.SessionStart[0].hooks[0];
  const agent = spawn('/bin/sh', ['-c', `(${command}); echo ready; read line`], { env: project.box.env });
  onTestFinished(() => void agent.kill());
  await once(agent.stdout, 'data');
  await sleep(2000);
  const { pid, ...status } = await project.status();
  expect(status).toMatchObject({ running: true, conversations: 1 });
  agent.kill();
  await expect.poll(() => isRunning(pid), PATIENT).toBe(false);
});

test.each([['uninstall'], ['install']])(
  '%s stops a server that runs in the foreground, and removes its secret',
  async (command) => {
    const project = await resident();
    const { secret } = project.config();
    const serving = project.cli('serve', '--json');
    onTestFinished(() => void serving.child.kill());
    await once(serving.child.stdout, 'data');
    await project.cli(command);
    expect((await serving).json()).toMatchObject({ running: true, handlers: 4 });
    expect(project.read('.claude/settings.local.json')).not.toContain(secret);
    expect(project.exists('.claude/.hookwright/server.json')).toBe(false);
  },
);
