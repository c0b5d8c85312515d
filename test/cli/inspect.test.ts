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
