import { expect, test, vi } from 'vitest';
import { bash, command, hooksOn, own, prints, project, rules } from '../support/sandbox.js';

const withManaged = (event, managed, other) =>
  project(hooksOn(event, other), { 'managed/managed-settings.json': hooksOn(event, managed) });
const REFUSES = command('echo No. >&2; exit 2');
const LEAVES_MARK = command('touch mark');

test.each([
  ['PreToolUse', 'info'],
  ['PermissionRequest', 'warning'],
])('a hook that a managed exit 2 cuts off on %s is reported as %s', async (event, severity) => {
  const box = withManaged(event, REFUSES, LEAVES_MARK);
  const { diagnostics } = await (await box.session()).fire(event, bash('ls'));
  const file = box.path('project/.claude/settings.json');
  expect(diagnostics).toContainEqual(expect.objectContaining({ rule: 'managed-first', severity, file, line: 6 }));
  expect(box.exists('project/mark')).toBe(false);
});

test("the host's own hooks still see an event that a managed hook denied", async () => {
  const session = await withManaged('PreToolUse', REFUSES, LEAVES_MARK).session();
  const seen = [];
  session.on('PreToolUse', ({ tool_input }) => void seen.push(tool_input.command));
  expect((await session.fire('PreToolUse', bash('ls'))).permission).toBe('deny');
  expect(seen).toEqual(['ls']);
});

test("a rewrite after a managed hook's is no conflict, and voids its allow", async () => {
  const rewrite = (text, more) => prints(own('PreToolUse', { updatedInput: { command: text }, ...more }));
  const box = withManaged('PreToolUse', rewrite('one', { permissionDecision: 'allow' }), rewrite('two'));
  const outcome = await (await box.session()).fire('PreToolUse', bash('ls'));
  expect([outcome.updatedInput, outcome.permission]).toEqual([{ command: 'two' }, undefined]);
  expect(rules(outcome)).toEqual(['permission-overruled']);
});

test.each(['abort', 'close'])('after %s in the managed round, no other hook starts', async (how) => {
  const box = withManaged('PreToolUse', command('touch started; sleep 30'), LEAVES_MARK);
  const session = await box.session();
  const controller = new AbortController();
  const fired = session.fire('PreToolUse', bash('ls'), { signal: controller.signal });
  await vi.waitUntil(() => box.exists('project/started'), { timeout: 10_000 });
  await (how === 'abort' ? controller.abort() : session.close());
  expect(await fired).toMatchObject({ aborted: true, hooks: [{ status: 'cancelled' }, { status: 'cancelled' }] });
  expect(box.exists('project/mark')).toBe(false);
});
