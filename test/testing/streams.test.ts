import { expect, test } from 'vitest';
import { command, hooksOn, project } from '../support/sandbox.js';

// Claude Code gives a hook sockets, and Linux cannot open a socket by a path such as /dev/stdin.
const REPORT = `for n in 0 1 2; do test -S /dev/fd/$n || exit 1; done
cat /dev/stdin 2>/dev/null && exit 1
(: >/dev/stderr) && exit 1
echo sockets >>"$HOME/seen"`;

const SCENARIOS =
  'scenarios:\n  - { bash: ls, expect: { blocked: false } }\n  - { bash: ls, files: {}, expect: { blocked: false } }\n';
const FORMS = {
  shell: command(REPORT),
  exec: command('sh', { args: ['-c', REPORT] }),
  background: command(`${REPORT} # in the background`, { async: true }),
};

test.runIf(process.platform === 'linux').each([
  ['off', ['run', 'PreToolUse']],
  ['on', ['run', 'PreToolUse']],
  ['off', ['test']],
  ['on', ['test']],
  ['off', ['test', '--probe', '--yes']],
  ['on', ['test', '--probe', '--yes']],
])('with the helper %s, hooks of every form get sockets under %j', async (helper, args) => {
  const box = project(hooksOn('PreToolUse', ...Object.values(FORMS)), { 'project/.claude/a.hooks.yaml': SCENARIOS });
  const { code, stdout } = await box.cli([...args, '--trust', '--json'], { env: { HOOKWRIGHT_HELPER: helper } });
  expect([code, /"(exit-code|exitCode": 1)/.test(stdout)]).toEqual([0, false]);
  expect(box.read('home/seen').split('\n').length).toBeGreaterThan(Object.keys(FORMS).length);
});
