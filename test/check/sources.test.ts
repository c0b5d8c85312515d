import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withPackage } from '../support/docs.js';
import { REPO } from '../support/sandbox.js';
import { diagnosticsIn, failing, matching, plugin, pre, SETTINGS, script, withGuard } from './support.js';

const WRONG = matching('bash')[SETTINGS];
const SKILL = `---\nname: a\ndescription: A\nhooks: ${JSON.stringify(WRONG.hooks)}\n---\n`;
const EVERYWHERE = {
  'home/.claude/agents/a.md': SKILL,
  'home/.claude/settings.json': WRONG,
  'managed/managed-settings.d/10.json': WRONG,
  'project/.claude/settings.json': WRONG,
  'project/.claude/settings.local.json': WRONG,
  'project/.claude/skills/a/SKILL.md': SKILL,
  'project/plugins/a/.claude-plugin/plugin.json': { name: 'a', hooks: [WRONG.hooks, './more.json'] },
  'project/plugins/a/hooks/hooks.json': WRONG,
  'project/plugins/a/more.json': WRONG,
  'project/plugins/a/skills/b/SKILL.md': SKILL,
};
const MARKETPLACE = {
  'project/.claude-plugin/marketplace.json': {
    name: 'ours',
    owner: { name: 'Us' },
    plugins: [{ name: 'a', source: './plugins/a' }],
  },
};

const filesWithFindings = async (box, options = {}) =>
  failing(await diagnosticsIn(box, options)).map(({ file }) => file.slice(box.root.length + 1));

test("reads every source, and the project's own plugins", async () => {
  expect(await filesWithFindings(withGuard({ ...EVERYWHERE, ...MARKETPLACE }))).toEqual(Object.keys(EVERYWHERE));
});

test.each([...Object.keys(EVERYWHERE), 'project/plugins/a', 'project/.claude/skills/a', 'project/.claude'])(
  'reads just %s when it is named',
  async (name) => {
    const box = withGuard(EVERYWHERE);
    const inside = Object.keys(EVERYWHERE).filter((file) => file.startsWith(name));
    expect(await filesWithFindings(box, { paths: [box.path(name)] })).toEqual(inside);
  },
);

test('a named file finds its scripts in its own project or plugin', async () => {
  const box = withGuard({ ...pre({}), ...plugin('"$CLAUDE_PLUGIN_ROOT"/guard.sh') });
  const paths = [SETTINGS, 'project/hooks/hooks.json'].map(box.path);
  expect(await diagnosticsIn(box, { paths, projectDir: box.path('home') })).toEqual([]);
});

test("a named file of unknown place may be a plugin's", async () => {
  const box = withGuard({ 'my-settings-hooks.json': pre('"$CLAUDE_PLUGIN_ROOT"/guard.sh')[SETTINGS] });
  expect(await diagnosticsIn(box, { paths: [box.path('my-settings-hooks.json')] })).toMatchObject([
    { rule: 'not-analysed' },
  ]);
});

test('checks the hooks of a file that Claude Code would drop', async () => {
  const found = await diagnosticsIn(withGuard(pre([{ timeout: 0 }, './guard.sh'])));
  expect(found.map(({ rule }) => rule)).toEqual(['hooks-dropped', 'relative-path']);
  expect(found[0].message).toContain('drops all 2 hooks in this file');
});

test('a finding in a script points into the script', async () => {
  const box = withGuard(script('\n  wc "$TOOL_INPUT" >&2'));
  expect(await diagnosticsIn(box)).toMatchObject([{ file: box.path('project/hook.sh'), line: 3, column: 7 }]);
});

test('runs nothing', async () => {
  const box = withGuard(script('touch "$CLAUDE_PROJECT_DIR/ran"; x=$(touch "$CLAUDE_PROJECT_DIR/ran")'));
  await diagnosticsIn(box);
  expect(box.exists('project/ran')).toBe(false);
});

test.each([
  ['runs itself', '"$0"; . "$0"; f() { f; }; f', []],
  ['doubles a value again and again', `a=x\n${'a="$a$a$a"\n'.repeat(100)}`, []],
  ['is too long to follow', 'true\n'.repeat(20_000), ['not-analysed']],
  [
    'calls itself into the millions',
    `${[...'abcdefghij'].map((name, at) => `${name}() { ${`${'bcdefghij:'[at]}; `.repeat(9)}}\n`).join('')}a`,
    ['not-analysed'],
  ],
])('ends on a script that %s', async (_, text, rules) => {
  expect((await diagnosticsIn(withGuard(script(text)))).map(({ rule }) => rule)).toEqual(rules);
});

test.each(['project', 'shared/project'])('examples/%s is sound', async (folder) => {
  expect(failing(await diagnosticsIn(withGuard({}), { projectDir: `${REPO}/examples/${folder}` }))).toEqual([]);
});

test.each([[[]], [['--scope', 'project']], [['--resident']]])(
  'what install %j and trace install write is sound',
  async (flags) => {
    const box = withPackage();
    for (const args of [['init'], ['install', '--trust', ...flags], ['trace', 'install']])
      expect((await box.cli(args)).code).toBe(0);
    expect((await box.cli(['check'])).stdout).toMatch(/^Checked \d+ hooks in \d files?: no problems/);
  },
);

test('a broken link is a note where it stands for a command, and an error where it stands for settings', async () => {
  const box = withGuard({});
  mkdirSync(`${box.project}/.claude/commands`, { recursive: true });
  for (const name of ['commands/ship.md', 'settings.json']) symlinkSync('gone', `${box.project}/.claude/${name}`);
  expect(await diagnosticsIn(box)).toMatchObject([
    { rule: 'unreadable-file', severity: 'info', file: expect.stringMatching(/ship\.md$/) },
    { rule: 'unreadable-file', severity: 'error', file: expect.stringMatching(/settings\.json$/) },
  ]);
});
