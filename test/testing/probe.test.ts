import { expect, test } from 'vitest';
import { command, hooksOn, project } from '../support/sandbox.js';

const probe = (box, ...args) => box.cli(['test', '--probe', '--yes', '--json', ...args]);
const group = (matcher, ...hooks) => ({ matcher, hooks });
const found = ({ findings }) => findings.map(({ kind, cases }) => [kind, ...cases].join(': '));

test('a script that is lost from a subfolder gets advice on its path', async () => {
  const box = project(hooksOn('Stop', command('node hook.js')), { 'project/hook.js': '' });
  expect((await probe(box)).json().hooks[0].findings).toMatchObject([
    { rule: 'missing-script', fix: expect.stringContaining('CLAUDE_PROJECT_DIR') },
  ]);
});

test('each awkward case finds the hook that cannot bear it', async () => {
  const hooks = [
    command(`grep -q '"description"'`),
    command('iconv -f ascii -t ascii >/dev/null'),
    command('/bin/echo "$(cat)" >/dev/null'),
    command('sh .claude/relative.sh'),
    command(`grep -q 'second line' && echo '{"systemMessage":"a"b"}'; true`),
  ];
  const settings = {
    hooks: {
      PreToolUse: [group('Bash', ...hooks), group('Bash|Read', command(`grep -q '"command"'`))],
      PostToolUse: [
        group('Write', command(`test -f $(sed 's/.*"file_path":"\\([^"]*\\).*/\\1/') 2>/dev/null || exit 1`)),
      ],
      Stop: [group('', command('echo again >&2; exit 2'))],
    },
  };
  const { code, json } = await probe(project(settings, { 'project/.claude/relative.sh': 'true' }));
  expect(json().hooks.map(found)).toEqual([
    ['crash: missing optional fields'],
    ['crash: non-ASCII text'],
    ['crash: a large event'],
    ['crash: a subfolder as cwd'],
    ['lost-output: quotes and newlines'],
    ['crash: tool_name Read'],
    ['crash: a path with spaces'],
    ['endless-stop: stop_hook_active: true'],
  ]);
  expect(code).toBe(1);
});

test('a hang is cut short, in the background too', async () => {
  const box = project(hooksOn('PostToolUse', command('sleep 60'), command('sleep 61', { async: true })));
  const { json } = await probe(box, '--timeout', '0.3');
  expect(json().hooks.map(found)).toEqual([['hang: an ordinary event'], ['hang: an ordinary event']]);
});

test('sound hooks pass whatever selects them, and the project is left as it was', async () => {
  const rules = [
    'Bash(git push:*)',
    'Edit(src/**/*.ts)',
    'Read(/docs/)',
    'Read(~/.ssh/*)',
    'WebFetch(domain:*.example.com)',
  ];
  const settings = {
    hooks: {
      PreToolUse: [
        group('', ...rules.map((rule) => command('echo no >&2; exit 2', { if: rule }))),
        group('^mcp__(git|jira)__.*$', command('touch made')),
      ],
      SessionStart: [group('compact', command('echo Remember.'))],
      FileChanged: [group('.envrc|.env', command('echo chatter'))],
      Stop: [group('', command(`grep -q '"stop_hook_active":true' || exit 2`), { type: 'prompt', prompt: 'Done?' })],
    },
  };
  const box = project(settings);
  const { code, json } = await probe(box);
  expect(json()).toMatchObject({ passed: 9, failed: 0, notProbed: 0, leftOut: [{ hook: 'prompt: Done?' }] });
  expect([code, box.exists('project/made'), box.exists('project/src')]).toEqual([0, false, false]);
});

test('a hook that no made-up event selects is not called passed', async () => {
  const settings = {
    hooks: { PreToolUse: [group('^x{3}$', command('true')), group('Read', command(':', { if: 'Bash' }))] },
  };
  expect((await probe(project(settings))).json()).toMatchObject({ passed: 0, notProbed: 2 });
});

test('it lists the hooks that --hook chooses, and runs none without --yes', async () => {
  const box = project(hooksOn('Stop', command('touch "$HOME/one"'), command('touch "$HOME/two"')));
  const { code, stderr } = await box.cli(['test', '--probe', '--hook', 'one']);
  expect([code, box.exists('home/one')]).toEqual([1, false]);
  expect(stderr).toMatch(/1 hook will run\n {2}Stop {2}touch "\$HOME\/one".*--yes/s);
  await probe(box, '--hook', 'one');
  expect([box.exists('home/one'), box.exists('home/two')]).toEqual([true, false]);
  expect((await probe(box, '--hook', 'three')).json().error.rule).toBe('no-hooks');
});

test('the handlers of hooks.ts are probed one by one', async () => {
  const source = `import { on } from 'hookwright/sdk'; export default [
    on('PreToolUse', { if: 'Bash(git *)' }, ({ tool_input }) => void tool_input.description.trim()),
    on('PreToolUse', { matcher: 'Bash' }, () => {}),
    on('Stop', { timeout: 0.2 }, () => new Promise(() => {})),
  ];`;
  const { json } = await probe(project({}, { 'project/.claude/hooks.ts': source }));
  expect(json().hooks.map(found)).toEqual([['crash: missing optional fields'], [], ['hang: an ordinary event']]);
  expect(json()).toMatchObject({ passed: 1, notProbed: 0 });
});

test('one hook on WorktreeCreate must give a path, and not from the background', async () => {
  const passes = async (...hooks) =>
    (await probe(project(hooksOn('WorktreeCreate', ...hooks)))).json().hooks.map(({ passed }) => passed);
  const observer = command('cat >/dev/null');
  expect(await passes({ ...observer, async: true })).toEqual([false]);
  expect(await passes(observer, command('true'))).toEqual([true, false]);
  expect(await passes(observer, command('true', { async: true }), command('mktemp -d'))).toEqual([true, true, true]);
});
