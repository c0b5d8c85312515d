import { expect, test } from 'vitest';
import { bash, sandbox } from '../support/sandbox.js';
import { onTerminal } from '../support/terminal.js';

const HOOKS = 'project/.claude/hooks.ts';
const DOWN = '\x1b[B';

test('without a terminal it writes the usual guards, whose scenarios pass, and never overwrites', async () => {
  const box = sandbox();
  expect((await box.cli(['init', '--json'])).json().created).toHaveLength(2);
  expect(await box.cli(['test'])).toMatchObject({ code: 0, stdout: expect.stringContaining('6 passed') });
  expect(box.exists('project/.claude/settings.local.json')).toBe(false);
  box.write(HOOKS, 'mine');
  expect((await box.cli(['init', '--json', '--guards', 'none', '--protect', 'db/**'])).json()).toMatchObject({
    created: [],
    notAdded: ["protectedPaths(['db/**'])"],
  });
  expect(box.read(HOOKS)).toBe('mine');
});

test("flags choose every guard, and a user's text stays text", async () => {
  const box = sandbox();
  const globs = ['db/**', '*.{lock,sum}', '/vendor/', 'v[0-9]/?.txt', "it's/*"];
  const format = `echo "'); throw 1; //\\"`;
  const flags = [...globs.flatMap((glob) => ['--protect', glob]), '--format', format, '--tests', 'make\ncheck'];
  expect(await box.cli(['init', ...flags, '--install', '--scope', 'project'])).toMatchObject({ code: 0, stderr: '' });
  expect(await box.cli(['test', '--strict'])).toMatchObject({ code: 0, stdout: expect.stringContaining('13 passed') });
  expect((await box.cli(['check', '--json'])).json().diagnostics).toEqual([]);
});

test('check sees a stock guard that was added after the install', async () => {
  const box = sandbox();
  await box.cli(['init', '--guards', 'destructiveCommands', '--install']);
  const calls = "secretFiles(), protectedPaths(PATHS), testsBeforeStop('make')";
  box.write(
    HOOKS,
    `import { protectedPaths, secretFiles, testsBeforeStop } from 'hookwright/guards';\nconst PATHS = ['db'];\nexport default [${calls}];`,
  );
  const { diagnostics } = (await box.cli(['check', '--json'])).json();
  expect(diagnostics.map(({ line, message }) => `${line} ${/"(.*)\./.exec(message)[1]}`)).toEqual([
    '3 secretFiles" on PreToolUse',
    '3 protectedPaths" on PreToolUse',
    '3 testsBeforeStop" on PostToolUse',
    '3 testsBeforeStop" on PreToolUse',
    '3 testsBeforeStop" on Stop',
  ]);
});

test.each([
  [['--guards', 'secretfile'], 'Did you mean secretFiles?'],
  [['--guards', 'protectedPaths'], '--protect'],
  [['--protect', '!db'], 'negated'],
  [['--tests', ' '], 'need a command'],
])('%j is refused before anything is written', async (flags, message) => {
  const box = sandbox();
  expect(await box.cli(['init', ...flags])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(box.exists('project/.claude')).toBe(false);
});

test('--scope user guards every project', async () => {
  const box = sandbox();
  await box.cli(['init', '--scope', 'user', '--install']);
  expect(box.exists('project/.claude')).toBe(false);
  expect((await (await box.session()).fire('PreToolUse', bash('git push -f'))).permission).toBe('deny');
  expect((await box.cli(['test', '--strict', '--project', box.path('home')])).code).toBe(0);
});

test('on a terminal a menu offers the guards, and then to install them', async () => {
  const box = sandbox();
  const { shows, type, done } = onTerminal(box, 'hookwright init');
  await shows('Which guards');
  type(`${DOWN} ${DOWN} ${DOWN}${DOWN} \r`);
  await shows('Which paths');
  type('db/** *.lock\r');
  await shows('runs the tests');
  type('\r');
  await shows('Wire them');
  type(`${DOWN}\r`);
  expect(await done).toMatchObject({ code: 0, screen: expect.stringContaining('Commit it') });
  expect(box.read(HOOKS)).toContain(
    "  destructiveCommands(),\n  protectedPaths(['db/**', '*.lock']),\n  testsBeforeStop('npm test'),\n",
  );
  expect((await box.cli(['test', '--strict'])).code).toBe(0);
});

test('a menu that is cancelled writes nothing', async () => {
  const box = sandbox();
  const { shows, type, done } = onTerminal(box, 'hookwright init');
  await shows('Which guards');
  type('\x03');
  expect([(await done).code, box.exists('project/.claude')]).toEqual([1, false]);
});
