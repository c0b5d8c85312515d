import { expect, test } from 'vitest';
import { diagnosticsIn, pre, python, SETTINGS, script, withGuard } from './support.js';

test.each([
  ['shell script', script('# A comment.\n'.repeat(30_000)), 'hook.sh'],
  ['shell script past the limit on files', script('# A comment.\n'.repeat(400_000)), 'hook.sh'],
  ['Python script', python('# A comment.\n'.repeat(30_000)), 'hook.py'],
  ['compiled program', { ...pre({}), 'project/guard.sh': '#!\0\x01\x02' }, 'guard.sh'],
])('a %s that cannot be read is named in a note', async (_, files, name) => {
  expect(await diagnosticsIn(withGuard(files))).toMatchObject([
    { rule: 'not-analysed', message: expect.stringContaining(name) },
  ]);
});

const LIBRARY = {
  'project/lib.sh': Array.from({ length: 4000 }, (_, index) => `f${index}() { echo "$A $B" | tr a b; }\n`).join(''),
};
const SOURCE = '. "$CLAUDE_PROJECT_DIR"/lib.sh';

test.each([
  ['2,000 times by one hook', script(`${SOURCE}\n`.repeat(2000), { files: LIBRARY })],
  [
    'by each of 100 hooks',
    pre(
      Array.from({ length: 100 }, (_, index) => `${SOURCE}; f${index} >&2`),
      { files: LIBRARY },
    ),
  ],
])('a script that is sourced %s is checked in little memory', async (_, files) => {
  const run = await withGuard(files).cli(['check', '--json'], { env: { NODE_OPTIONS: '--max-old-space-size=200' } });
  expect([run.code, run.stderr]).toEqual([0, '']);
});

test.each([['--json'], ['--format=sarif']])('%s passes on no character that a terminal would obey', async (flag) => {
  const name = 'a\u009b2J\u202eb';
  const { stdout } = await withGuard({ [SETTINGS]: { hooks: { [name]: [] } } }).cli(['check', flag]);
  expect(stdout).not.toMatch(/[\u009b\u202e]/);
  expect(JSON.stringify(JSON.parse(stdout))).toContain(name);
});
