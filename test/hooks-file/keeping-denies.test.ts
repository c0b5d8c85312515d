import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, isRunning, rules, texts } from '../support/sandbox.js';
import { hooksFile, hooksProject } from './project.js';

const GUARD = "on('PreToolUse', { name: 'guard', timeout: 1 }, () => deny('No.'))";
const SPIN = 'setTimeout(() => { for (;;); }, 20)';
const PATIENT = { timeout: 20_000 };

test('installed, a deny outlives whatever later handlers do, and they still count', async () => {
  const project = hooksProject(
    hooksFile(`on('PreToolUse', () => void setTimeout(() => { for (;;); })), ${GUARD},
      on('PreToolUse', () => {}),
      on('PreToolUse', () => void process.kill(process.pid, 'SIGKILL')),
      on('PreToolUse', { timeout: 0.1 }, async () => { await null; for (;;); }),
      on('PreToolUse', () => context('last')),`),
  );
  await project.install();
  const { permission, toModel, toUser } = await project.fire('PreToolUse', bash('ls'));
  expect([permission, texts(toModel)]).toEqual(['deny', ['No.', 'last']]);
  expect(toUser[0].text).toMatch(/hooks\.ts:6: The hook lost its process.*hooks\.ts:7: The hook timed out/s);
});

describe('in a process that outlives the event', () => {
  test('the temporary folder is not needed', async () => {
    const project = hooksProject(hooksFile(`on('PreToolUse', () => {}), ${GUARD}`));
    const { code, stdout } = await project.box.cli(['run', '--bash', 'ls'], {
      cwd: project.dir,
      env: { TMPDIR: project.path('absent') },
    });
    expect([code, stdout]).toEqual([2, expect.stringContaining('No.')]);
  });

  test.each([
    ['before the guard begins', GUARD, 100],
    [
      'while the guard waits',
      "on('PreToolUse', { timeout: 1 }, async () => { await new Promise((go) => setTimeout(go, 100)); return deny('No.'); })",
      0,
    ],
  ])("an earlier event's leftover work that takes the thread %s costs no deny", async (_, guard, pauseMs) => {
    const session = await hooksProject(hooksFile(`on('Stop', () => void ${SPIN}), ${guard}`)).attached(true, 'nothing');
    await session.fire('Stop', {});
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    const outcome = await session.fire('PreToolUse', bash('ls'));
    expect([texts(outcome.toModel), rules(outcome)]).toEqual([['No.'], ['process-replaced']]);
  });

  test('a rejection that nobody awaits is told', async () => {
    const session = await hooksProject(
      hooksFile("on('Stop', () => void Promise.reject(new Error('stray')))"),
    ).attached();
    expect((await session.fire('Stop', {})).diagnostics).toMatchObject([
      { rule: 'late-error', message: expect.stringContaining('stray') },
    ]);
  });

  test('an abort keeps the deny that was given, and cancels the rest', async () => {
    const waits =
      "on('PreToolUse', () => { writeFileSync('pid', String(process.pid)); return new Promise(() => {}); })";
    const project = hooksProject(
      hooksFile(`${GUARD}, ${waits}, on('PreToolUse', () => {})`, "import { writeFileSync } from 'node:fs';"),
    );
    const [session, controller] = [await project.attached(), new AbortController()];
    const fired = session.fire('PreToolUse', bash('ls'), { signal: controller.signal });
    await expect.poll(() => project.exists('pid') && project.read('pid'), PATIENT).toBeTruthy();
    controller.abort();
    expect(await fired).toMatchObject({
      aborted: true,
      permission: 'deny',
      hooks: ['blocked', 'cancelled', 'cancelled'].map((status) => ({ status })),
    });
    await expect.poll(() => isRunning(Number(project.read('pid'))), PATIENT).toBe(false);
  });

  test('the queue has an end, and an event that is aborted in it costs no process', async () => {
    const handler = `on('PreToolUse', { onFailure: 'block' }, async () => {
      appendFileSync('pids', process.pid + '\\n');
      while (!existsSync('go')) await new Promise((resolve) => setTimeout(resolve, 20));
    })`;
    const project = hooksProject(hooksFile(handler, "import { appendFileSync, existsSync } from 'node:fs';"), {
      pids: '',
    });
    const session = await project.attached(true, 'nothing');
    const busy = Array.from({ length: 16 }, () => session.fire('PreToolUse', bash('ls')));
    const pids = () => project.read('pids').trim().split('\n');
    await expect.poll(() => pids().length, { timeout: 50_000 }).toBe(16);
    const controllers = Array.from({ length: 256 }, () => new AbortController());
    const waiting = controllers.map(({ signal }) => session.fire('PreToolUse', bash('ls'), { signal }));
    expect(await session.fire('PreToolUse', bash('ls'))).toMatchObject({
      permission: 'deny',
      diagnostics: [{ rule: 'too-many-events' }],
    });

    for (const controller of controllers) controller.abort();
    expect((await Promise.all(waiting)).every(({ aborted }) => aborted)).toBe(true);
    fs.writeFileSync(project.path('go'), '');
    expect((await Promise.all(busy)).some(({ blocked }) => blocked)).toBe(false);
    await session.fire('PreToolUse', bash('ls'));
    expect([pids().length, new Set(pids()).size]).toEqual([17, 16]);
  });
});

test('explain says that a guard after a rewrite depends on it', async () => {
  const project = hooksProject(
    hooksFile(`on('PreToolUse', { name: 'use pnpm', if: 'Bash(npm *)' }, ({ tool_input }) => rewrite({ command: 'p' + tool_input.command })),
      on('PreToolUse', { name: 'guard', if: 'Bash(pnpm publish *)' }, () => deny('No.')),`),
  );
  const { stdout } = await project.cli('explain', '--bash', 'npm publish');
  expect(stdout).toMatch(/Depends on a rewrite: .*"use pnpm"/);
  expect(stdout).not.toContain('Skipped');
  const session = await project.attached();
  expect((await session.fire('PreToolUse', bash('npm publish'))).permission).toBe('deny');
  expect(session.plan('PreToolUse', bash('ls')).skipped.map(({ rule }) => rule)).toEqual(['if', 'if']);
});
