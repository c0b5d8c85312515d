import { expect, test } from 'vitest';
import { matching, pre, SETTINGS, withGuard } from './support.js';

const WARNED = pre({ timeout: 5000 });

test('errors fail, and warnings fail under --strict', async () => {
  expect(await withGuard(pre({})).cli(['check'])).toMatchObject({
    code: 0,
    stdout: 'Checked 1 hook in 1 file: no problems.\n',
  });
  expect((await withGuard(matching('bash')).cli(['check'])).code).toBe(1);
  expect((await withGuard(WARNED).cli(['check'])).code).toBe(0);
  expect((await withGuard(WARNED).cli(['check', '--strict'])).code).toBe(1);
});

test('an event that is only misspelt fails, and one that may be newer does not', async () => {
  expect((await withGuard(matching('Bash', 'preToolUse')).cli(['check'])).code).toBe(1);
  expect((await withGuard(matching('Bash', 'PreCommit')).cli(['check'])).code).toBe(0);
});

test('says so when there is nothing to check', async () => {
  expect(await withGuard({}).cli(['check'])).toMatchObject({ code: 0, stdout: 'No hooks were found to check.\n' });
});

test('--json prints the diagnostics, and --off leaves rules out', async () => {
  const box = withGuard(pre({ timeout: 5000, once: true }, { matcher: 'bash' }));
  const text = expect.any(String);
  expect((await box.cli(['check', '--json', '--off', 'matcher-unknown,once-ignored'])).json()).toEqual({
    diagnostics: [
      {
        rule: 'timeout-in-ms',
        severity: 'warning',
        message: text,
        fix: text,
        file: box.path(SETTINGS),
        line: 10,
        column: 13,
      },
    ],
  });
});

test('--fix reports what it corrected, and without it nothing changes', async () => {
  const box = withGuard(matching('bash'));
  await box.cli(['check']);
  expect(box.read(SETTINGS)).toContain('"bash"');
  const result = await box.cli(['check', '--fix', '--json']);
  expect([result.code, result.json()]).toMatchObject([0, { diagnostics: [], fixed: [{ rule: 'matcher-unknown' }] }]);
});

test('inline settings are checked, with a code frame', async () => {
  const { stdout } = await withGuard({}).cli(['check', '--settings', JSON.stringify(matching('bash')[SETTINGS])]);
  expect(stdout).toMatch(/matcher-unknown {2}<settings>:1:26\n.*\n +1 │ \{"hooks"/);
});

test('text from files stays text, in the terminal and in an annotation', async () => {
  const box = withGuard({ 'project/a,b.json': matching('100%\u001b[2J\n::error::x', 'Stop')[SETTINGS] });
  expect((await box.cli(['check', 'a,b.json'])).stdout).not.toContain('\u001b');
  expect((await box.cli(['check', 'a,b.json', '--format', 'github'])).stdout).toMatch(
    /^::warning file=a%2Cb.json,line=5,col=9,title=matcher-ignored::.*100%25\\x1b.*%0AFix: .*\n$/,
  );
});

test('--format sarif prints a log with relative paths', async () => {
  const { version, runs } = (await withGuard(WARNED).cli(['check', '--format', 'sarif'])).json();
  expect(version).toBe('2.1.0');
  expect(runs[0].tool.driver.rules).toContainEqual(expect.objectContaining({ id: 'timeout-in-ms' }));
  const physicalLocation = { artifactLocation: { uri: '.claude/settings.json' }, region: { startLine: 10 } };
  expect(runs[0].results).toMatchObject([
    { ruleId: 'timeout-in-ms', level: 'warning', locations: [{ physicalLocation }] },
  ]);
});

test.each([
  [['--off', 'stop-lop'], 'Did you mean stop-loop?'],
  [['gone.json'], 'no such file'],
  [['.'], 'not a project'],
  [['--plugin-dir', 'gone'], 'does not exist'],
])('%j is refused', async (args, message) => {
  expect(await withGuard({}).cli(['check', ...args])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});
