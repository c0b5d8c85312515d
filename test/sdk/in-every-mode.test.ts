import { expect, test } from 'vitest';
import { on } from '../../src/sdk/index.js';
import { bash, rules, texts } from '../support/sandbox.js';
import { inMode, MODES } from './modes.js';

test.each(MODES)('%s: checkout is the worktree that the event is in, else the project', async (mode) => {
  const project = await inMode(mode, "on('PreToolUse', (_, { checkout }) => context(checkout))");
  const session = await project.open();
  const checkoutAt = async (cwd) => texts((await session.fire('PreToolUse', { ...bash('ls'), cwd })).toModel).join();
  project.write('src/file', '');
  expect(await checkoutAt(project.path('src'))).toBe(project.dir);

  project.git('init');
  project.git('add', 'src');
  project.git('-c', 'user.name=a', '-c', 'user.email=a@example.test', 'commit', '-m', 'Start');
  project.git('worktree', 'add', '.claude/worktrees/one');
  expect(await checkoutAt(project.path('.claude/worktrees/one/src'))).toBe(project.path('.claude/worktrees/one'));
  expect(await checkoutAt(project.path('src'))).toBe(project.dir);
});

test.each(MODES)('%s: the event does not wait for a background handler, whose context comes later', async (mode) => {
  const project = await inMode(
    mode,
    `on('PreToolUse', { async: true, matcher: 'Bash' }, async (_, { projectDir }) => {
      while (!process.getBuiltinModule('node:fs').existsSync(projectDir + '/go')) await new Promise((go) => setTimeout(go, 20));
      return context('later');
    }),
    on('PreToolUse', { onFailure: 'block' }, () => context('now'))`,
  );
  const session = await project.open();
  const outcome = await session.fire('PreToolUse', bash('ls'));
  expect([texts(outcome.toModel), outcome.hooks.map(({ status }) => status).sort()]).toEqual([
    ['now'],
    ['background', 'ok'],
  ]);
  project.write('go', '');
  expect((await session.drainBackground()).flatMap(({ toModel }) => texts(toModel))).toEqual(['later']);
});

test.each(MODES)('%s: a decision in the background is reported, not dropped', async (mode) => {
  const session = await (await inMode(mode, "on('PreToolUse', { async: true }, () => deny('No.'))")).open();
  expect((await session.fire('PreToolUse', bash('ls'))).blocked).toBe(false);
  expect(JSON.stringify(await session.drainBackground())).toContain('only context() and message()');
});

test('a guard cannot run in the background', () => {
  expect(() => on('PreToolUse', { async: true, onFailure: 'block' }, () => {})).toThrow('Remove "async"');
});

const TWO_GUARDS = `on('PreToolUse', { name: 'slow, strict', onFailure: 'block' }, () => deny('one')),
  on('PreToolUse', { name: 'other' }, () => deny('two'))`;
const denials = async (session) => texts((await session.fire('PreToolUse', bash('ls'))).toModel).join('\n\n');

test.each(['installed', 'resident', 'a bundle'])(
  '%s: HOOKWRIGHT_SKIP holds for one conversation, which is told at its start',
  async (mode) => {
    const project = await inMode(mode, TWO_GUARDS);
    const skipping = await project.open({ env: { HOOKWRIGHT_SKIP: 'slow, strict,othr' } });
    const plain = await project.open();
    expect(texts(skipping.started.toUser).join()).toMatch(/turns off "slow, strict".*"othr".*Did you mean "other"/s);
    expect(await skipping.fire('PreToolUse', bash('ls'))).toMatchObject({ toModel: [{ text: 'two' }], toUser: [] });
    expect([plain.started.toUser, await denials(plain)]).toEqual([[], 'one\n\ntwo']);
  },
);

test('where no start is wired, the first event tells of the skipping', async () => {
  const project = await inMode('installed', TWO_GUARDS);
  project.write('.claude/settings.local.json', { hooks: { PreToolUse: project.settings().hooks.PreToolUse } });
  const session = await project.open({ env: { HOOKWRIGHT_SKIP: 'other' } });
  const told = async () => texts((await session.fire('PreToolUse', bash('ls'))).toUser);
  expect([await told(), await told()]).toEqual([[expect.stringContaining('turns off "other"')], []]);
});

test("run honours a person's HOOKWRIGHT_SKIP and says so, and test does not", async () => {
  const project = await inMode('test', TWO_GUARDS);
  project.write('.claude/settings.local.json', { env: { HOOKWRIGHT_SKIP: 'other' } });
  const outcome = (await project.cli('run', '--bash', 'ls', '--json')).json();
  expect([texts(outcome.toModel), rules(outcome)]).toEqual([['one'], expect.arrayContaining(['handler-skipped'])]);
  project.write('.claude/a.hooks.yaml', {
    scenarios: [
      { name: 'all', bash: 'ls', expect: { model: ['one', 'two'] } },
      { name: 'asked for', env: { HOOKWRIGHT_SKIP: 'other' }, bash: 'ls', expect: { model: { not: 'two' } } },
    ],
  });
  expect((await project.cli('test')).stdout).toContain('2 passed');
});
