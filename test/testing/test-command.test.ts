import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { bash, command, hooksOn, isRunning, own, prints, project } from '../support/sandbox.js';

const FILE = 'project/.claude/a.hooks.yaml';
const guarded = (scenarios) =>
  project(hooksOn('PreToolUse', command('echo "No <pushing>." >&2; exit 2', { if: 'Bash(git push *)' })), {
    [FILE]: { scenarios },
  });
const good = { name: 'good', bash: 'git push', expect: { blocked: true } };
const bad = { name: 'bad <&> "\x1b[2J', bash: 'git pull', expect: { blocked: true } };

test('a failure shows expected against actual and why the hook did not run', async () => {
  const { code, stdout } = await guarded([good, bad]).cli(['test']);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /✓ good.*\n {2}✗ bad .*\\x1b.* \.claude\/a\.hooks\.yaml:\d+\n +blocked\n +expected: true\n +actual: +false/,
  );
  expect(stdout).toContain('skipped, since its rule Bash(git push *) matches none of `git pull`');
  expect(stdout).toContain('2 scenarios: 1 passed, 1 failed.');
});

test('--json and --junit say the same, and the report is well-formed XML', async () => {
  const box = guarded([good, bad]);
  const { json } = await box.cli(['test', '--json', '--junit', 'out/report.xml']);
  expect(json()).toMatchObject({ passed: 1, failed: 1, scenarios: [{ passed: true }, { passed: false }] });
  const script = `import sys, xml.etree.ElementTree as E
root = E.parse(sys.argv[1]).getroot()
print(root.get('tests'), root.get('failures'), [(c.get('name')[:7], len(c)) for c in root.iter('testcase')])`;
  expect(execFileSync('python3', ['-c', script, box.path('project/out/report.xml')], { encoding: 'utf8' })).toBe(
    "2 1 [('good', 0), ('bad <&>', 1)]\n",
  );
});

test('--name chooses, and finding nothing is an error', async () => {
  const box = guarded([good, bad]);
  expect((await box.cli(['test', '--name', 'good'])).code).toBe(0);
  const refusals = [
    [box, ['--name', 'other'], 'no-scenarios'],
    [box, ['absent.yaml'], 'missing-file'],
    [guarded([]), [], 'no-scenarios'],
    [project({}), [], 'no-scenarios'],
  ];
  for (const [where, args, rule] of refusals) {
    const { code, json } = await where.cli(['test', '--json', ...args]);
    expect([code, json().error.rule]).toEqual([1, rule]);
  }
});

test('Ctrl-C ends the hook and removes the copy', async () => {
  const scenarios = [{ files: { x: '' }, event: 'Stop', expect: { blocked: false } }];
  const box = project(hooksOn('Stop', command('echo $$ > "$HOME/pid"; sleep 60')), { [FILE]: { scenarios } });
  const running = box.cli(['test']);
  await expect.poll(() => box.exists('home/pid') && box.read('home/pid'), { timeout: 30_000 }).toBeTruthy();
  running.child.kill('SIGINT');
  expect(await running).toMatchObject({ code: 130, stdout: '' });
  expect(isRunning(Number(box.read('home/pid')))).toBe(false);
  expect(fs.readdirSync(box.root).sort()).toEqual(['home', 'managed', 'project']);
});

test('run --save adds scenarios that pass in another checkout, and fail once the hook is gone', async () => {
  const rewrite = prints(own('PreToolUse', { updatedInput: { command: 'ls -l' } }), { if: 'Bash(ls)' });
  const deny = command('echo "Not in $PWD/src" >&2; exit 2', { if: 'Write(src/**)' });
  const mine = '# Mine.\r\nscenarios:\r\n  - { event: Stop, expect: { blocked: false } } # Kept.\r\n';
  const box = project(hooksOn('PreToolUse', rewrite, deny), { [FILE]: mine });
  const save = ['--save', '.claude/a.hooks.yaml'];
  expect((await box.cli(['run', '--tool', 'Write', ...save])).code).toBe(2);
  const piped = await box.cli(['run', 'PreToolUse', '--json', ...save], { stdin: JSON.stringify(bash('ls')) });
  expect(piped.json().updatedInput).toEqual({ command: 'ls -l' });
  expect(box.read(FILE)).toMatch(/^# Mine\.\r\n.*# Kept\.\r\n.*Not in <project>\/src\r\n/s);

  fs.renameSync(box.project, box.path('moved'));
  const again = async () => (await box.cli(['test', '--json'], { cwd: box.path('moved') })).json();
  expect(await again()).toMatchObject({ passed: 3, failed: 0 });
  box.write('moved/.claude/settings.json', {});
  expect(await again()).toMatchObject({ passed: 1, failed: 2 });
});

test('run --save leaves a file of another kind alone, and runs nothing', async () => {
  const box = project(hooksOn('Stop', command('touch ran')), { 'project/ci.yaml': 'jobs: {}\n' });
  expect(await box.cli(['run', 'Stop', '--save', 'ci.yaml'])).toMatchObject({ code: 1, stdout: '' });
  expect([box.read('project/ci.yaml'), box.exists('project/ran')]).toEqual(['jobs: {}\n', false]);
});

test('scenarios leave no record with an installed trace, where a real event does', async () => {
  const box = guarded([good]);
  const traces = 'home/.local/state/hookwright/traces';
  await box.cli(['trace', 'install']);
  const recorded = () =>
    box.exists(traces) ? fs.readdirSync(box.path(traces)).filter((name) => name.endsWith('.jsonl')) : [];
  expect((await box.cli(['test'])).code).toBe(0);
  expect(recorded()).toEqual([]);
  await box.cli(['run', '--bash', 'ls']);
  expect(recorded()).toHaveLength(1);
});
