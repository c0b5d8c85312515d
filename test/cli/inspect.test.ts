import { expect, test } from 'vitest';
import { command, hooksOn, project, sandbox } from '../support/sandbox.js';

test('explain gives each hook with its reason, and runs nothing', async () => {
  const box = project(
    hooksOn('PreToolUse', command('touch ran', { if: 'Bash(git *)' }), command('touch too', { if: 'Bash(rm *)' })),
  );
  const { stdout } = await box.cli(['explain', '--bash', 'cd a && git push']);
  expect(stdout).toMatchInlineSnapshot(`
    "PreToolUse  Bash  cd a && git push

      ● touch ran
        project .claude/settings.json:6
        Runs: its rule Bash(git *) matches \`git push\`.
      ○ touch too
        project .claude/settings.json:11
        Skipped: its rule Bash(rm *) matches none of \`cd a\`, \`git push\`.

    1 of 2 PreToolUse hooks would run.
    "
  `);
  expect(box.exists('project/ran')).toBe(false);
});

test('list gives the origin of each hook, says which never run, and keeps secrets out', async () => {
  const http = {
    type: 'http',
    url: 'https://me:secret@example.com/hook?key=secret',
    headers: { Authorization: 'secret' },
  };
  const box = project(hooksOn('SessionStart', http), {
    'home/.claude/settings.json': hooksOn('Stop', command('npm test')),
  });
  const [text, json] = [await box.cli(['list']), await box.cli(['list', '--json'])];
  expect(text.stdout).toMatch(/npm test\n +user ~\/\.claude\/settings\.json:6/);
  expect(text.stdout).toContain('Never runs: http hooks do not run on SessionStart.');
  expect(json.json().hooks.map(({ source }) => source.kind)).toEqual(['user', 'project']);
  expect(text.stdout + json.stdout).not.toContain('secret');
});

test('events gives the table, or one event with a sample', async () => {
  const box = sandbox();
  expect((await box.cli(['events', '--json'])).json().events).toHaveLength(35);
  expect((await box.cli(['events'])).stdout).toMatch(/PreToolUse +tool_name +denies, tells the model/);
  expect((await box.cli(['events', 'Stop'])).stdout).toContain('"stop_hook_active": false');
});

test('a mistyped command is an error that suggests the right one', async () => {
  expect(await sandbox().cli(['explian'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Did you mean explain?'),
  });
});

test('explain says where to look when the event has no hook', async () => {
  expect((await sandbox().cli(['explain', 'Stop'])).stdout).toContain('No hook is set for Stop. `hookwright list`');
});

test('list tells hooks apart, and --hook takes each thing that it prints', async () => {
  const long = (end) => command(`true ${'shared '.repeat(30)}${end}`);
  const named = command('true a', { id: 'lint', description: 'Lints the change' });
  const box = project(
    {
      hooks: {
        Stop: [{ hooks: [named, long('first'), long('second')] }, { id: 'lint-all', hooks: [command('true b')] }],
      },
    },
    { 'home/.claude/settings.json': hooksOn('Stop', command('true c')) },
  );
  const { stdout } = await box.cli(['list']);
  expect(stdout).toContain('  lint: Lints the change\n    true a\n    project .claude/settings.json:6\n');
  const second = /^ {2}(true shared.*….*second)$/m.exec(stdout)[1];
  const chosenBy = async (name) => {
    const { stderr } = await box.cli(['test', '--probe', '--trust', '--hook', name]);
    return [...stderr.matchAll(/\((\w+) \S+:(\d+)\)$/gm)].map(([, kind, line]) => `${kind} ${line}`);
  };
  const expected = {
    lint: ['project 6'],
    'lint: Lints the change': ['project 6'],
    'lint-all': ['project 25'],
    [second]: ['project 16'],
    'settings.json:12': ['project 12'],
    'settings.json:6': ['user 6', 'project 6'],
    '.claude/settings.json:6': ['project 6'],
    'user ~/.claude/settings.json:6': ['user 6'],
    'settings.json:1': [],
  };
  expect(await Promise.all(Object.keys(expected).map(chosenBy))).toEqual(Object.values(expected));
});
