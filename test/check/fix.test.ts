import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkAndFix } from '../../src/check/fix.js';
import { bash } from '../support/sandbox.js';
import { GUARD, matching, plugin, pre, SETTINGS, script, withGuard } from './support.js';

const fix = (box, options = {}) => checkAndFix({ projectDir: box.project, env: box.env, ...options });
const firstHandler = (text) => JSON.parse(text).hooks.PreToolUse[0].hooks[0];

test('changes only what it must, over as many passes as it takes', async () => {
  const settings = (event, matcher, command, comma) =>
    `\uFEFF{\r\n\t"é":"\\u00e9" ,\r\n\t"hooks" : {"${event}":[{"matcher":"${matcher}","hooks":[\r\n{"command" :  "A=\\u00e9\\t${command}","type":"command"${comma}}${comma}]}]}\r\n}`;
  const box = withGuard({ [SETTINGS]: settings('pre_tool_use', 'bash, edit', '$CLAUDE_PROJECT_DIR\\/guard.sh', ',') });
  expect((await fix(box)).problems).toEqual([]);
  expect(box.read(SETTINGS)).toBe(settings('PreToolUse', 'Bash, Edit', '\\"$CLAUDE_PROJECT_DIR\\"\\/guard.sh', ''));
});

test('a mended guard blocks, from another folder too', async () => {
  const box = withGuard({
    ...pre('./hook.sh', { matcher: 'bash' }),
    'project/hook.sh': GUARD.replace(' >&2', '').replaceAll('\n', '\r\n'),
    'project/src/index.ts': '',
  });
  fs.chmodSync(box.path('project/hook.sh'), 0o640);
  await fix(box);
  expect(box.read('project/hook.sh')).toBe(GUARD);
  expect(fs.statSync(box.path('project/hook.sh')).mode & 0o777).toBe(0o750);
  const outcome = await (await box.session()).fire('PreToolUse', {
    ...bash('cat secret'),
    cwd: box.path('project/src'),
  });
  expect(outcome).toMatchObject({ blocked: true, toModel: [{ text: expect.stringContaining('no secrets') }] });
});

test.each([
  [{ command: 'sh "./guard.sh" now' }, { command: 'sh "$CLAUDE_PROJECT_DIR/guard.sh" now' }],
  [{ command: "sh -c 'cd ${CLAUDE_PROJECT_DIR:-.}'" }, { command: `sh -c 'cd "\${CLAUDE_PROJECT_DIR:-.}"'` }],
  [{ command: 'sh', args: ['guard.sh'] }, { args: ['${CLAUDE_PROJECT_DIR}/guard.sh'] }],
  [{ command: 'sh', args: ['-e', '$CLAUDE_PROJECT_DIR/guard.sh'] }, { args: ['-e', '${CLAUDE_PROJECT_DIR}/guard.sh'] }],
])('mends %j', async (handler, mended) => {
  const box = withGuard(pre(handler));
  expect((await fix(box)).problems).toEqual([]);
  expect(firstHandler(box.read(SETTINGS))).toMatchObject(mended);
});

test("anchors a plugin's script in the plugin", async () => {
  const box = withGuard(plugin('./guard.sh'));
  await fix(box);
  expect(firstHandler(box.read('project/hooks/hooks.json')).command).toBe('"$CLAUDE_PLUGIN_ROOT"/guard.sh');
});

test('mends a script once, though two hooks run it', async () => {
  const files = script('grep -q x && { echo "not here"; exit 2; }');
  files[SETTINGS].hooks.UserPromptSubmit = files[SETTINGS].hooks.PreToolUse;
  const box = withGuard(files);
  await fix(box);
  expect(box.read('project/hook.sh')).toContain('{ echo "not here" >&2; exit 2; }');
});

test.each([
  ['managed settings', 'managed/managed-settings.json', JSON.stringify(matching('bash')[SETTINGS])],
  [
    'a file that is not UTF-8',
    SETTINGS,
    Buffer.from(JSON.stringify({ é: 1, ...matching('bash')[SETTINGS] }), 'latin1'),
  ],
  ['an event whose entries would drop the file', SETTINGS, '{"hooks":{"pretooluse":[{"command":"x"}]}}'],
  ['an event that is there already', SETTINGS, '{"hooks":{"stop":[],"Stop":[]}}'],
  ['a comment', SETTINGS, '// mine\n{}'],
])('leaves %s alone', async (_, file, content) => {
  const box = withGuard({ [file]: content });
  const { fixed, problems } = await fix(box);
  expect([fixed.length, problems.length]).toEqual([0, 1]);
  expect(fs.readFileSync(box.path(file))).toEqual(Buffer.from(content));
});

test('for any mix of shell fragments it ends, keeps the file loadable, and is idempotent', async () => {
  const fragment = fc.constantFrom(
    ...[
      '$CLAUDE_PROJECT_DIR/guard.sh',
      './guard.sh',
      'sh guard.sh',
      'echo "é no"',
      'exit 2',
      'cd $CLAUDE_PROJECT_DIR',
      'grep -q x',
    ],
    ...[
      "sh -c './guard.sh'",
      'x=`ls \\`pwd\\` $CLAUDE_PROJECT_DIR`',
      'f() { echo no way; }',
      'f',
      'cat <<E\n$1\nE\n:',
      '"',
      '$(',
      '{',
    ],
  );
  const line = fc.array(fc.tuple(fragment, fc.constantFrom('; ', ' && ', ' || ', ' | ', '\n')), { maxLength: 6 });
  const box = withGuard({});
  await fc.assert(
    fc.asyncProperty(line, async (parts) => {
      box.write(SETTINGS, pre(`${parts.flat().join('')}:`)[SETTINGS]);
      const { problems } = await fix(box);
      expect(problems.filter(({ repair }) => repair)).toEqual([]);
      expect(firstHandler(box.read(SETTINGS)).type).toBe('command');
      expect((await fix(box)).fixed).toEqual([]);
    }),
    { numRuns: 100 },
  );
});
