import { describe, expect, test } from 'vitest';
import { bash, command, hooksOn, rules, sandbox } from '../support/sandbox.js';

const GUARD = hooksOn('PreToolUse', command('echo No. >&2; exit 2'));
const pluginAt = (root, manifest = {}) => ({
  [`${root}/.claude-plugin/plugin.json`]: { name: 'tools', ...manifest },
  [`${root}/hooks/hooks.json`]: GUARD,
});
const IN_SKILLS = 'home/.claude/skills/tools';

describe("in a plugin's own repository", () => {
  const asMarketplace = {
    ...pluginAt('project/plugins/tools'),
    'project/.claude-plugin/marketplace.json': {
      name: 'team',
      owner: { name: 'Team' },
      plugins: [{ name: 'tools', source: './plugins/tools' }],
    },
  };

  test.each([
    ['a plugin', pluginAt('project')],
    ['a marketplace', asMarketplace],
  ])('list, run and test use %s, and the library does not', async (_, files) => {
    const scenarios = 'scenarios:\n  - name: refuses\n    bash: ls\n    expect: { blocked: true }\n';
    const box = sandbox({ ...files, 'project/test/guard.hooks.yaml': scenarios });
    const [list, run, tested] = await Promise.all([
      box.cli(['list', '--json']),
      box.cli(['run', '--json'], { stdin: JSON.stringify({ hook_event_name: 'PreToolUse', ...bash('ls') }) }),
      box.cli(['test']),
    ]);
    expect(list.json().hooks).toHaveLength(1);
    expect(run.json()).toMatchObject({ permission: 'deny', diagnostics: [{ rule: 'own-plugin' }] });
    expect(tested.stdout).toContain('1 passed');
    expect((await box.engine()).snapshot.hooks).toEqual([]);
  });
});

test.each([
  ['an invalid manifest', { version: 1 }, {}, 'invalid-plugin', 'plugin.json'],
  ['a missing dependency', { dependencies: ['vault'] }, {}, 'plugin-dependency', 'plugin.json'],
  ['being off by default', { defaultEnabled: false }, {}, 'plugin-off', 'plugin.json'],
  ['a misplaced guard', { old: GUARD.hooks }, {}, 'hooks-dropped', 'plugin.json'],
  ['policy', {}, { 'managed/managed-settings.json': { strictKnownMarketplaces: [] } }, 'policy', 'plugin.json'],
  [
    'a setting',
    {},
    { 'home/.claude/settings.json': { enabledPlugins: { 'tools@skills-dir': false } } },
    'plugin-off',
    'settings.json',
  ],
])('a guard that is lost to %s is reported beside the decision', async (_, manifest, files, rule, file) => {
  const session = await sandbox({ ...pluginAt(IN_SKILLS, manifest), ...files }).session();
  expect(await session.fire('PreToolUse', bash('ls'))).toMatchObject({
    hooks: [],
    diagnostics: [{ rule, file: expect.stringContaining(file), line: expect.any(Number), fix: expect.any(String) }],
  });
});

test('list names a sensitive option until it is given', async () => {
  const token = { type: 'string', title: 'Token', description: 'For the API', sensitive: true };
  const box = sandbox(pluginAt(IN_SKILLS, { userConfig: { token } }));
  const settings = JSON.stringify({ pluginConfigs: { 'tools@skills-dir': { options: { token: 'x' } } } });
  expect(rules((await box.cli(['list', '--json'])).json())).toEqual(['sensitive-option']);
  expect(rules((await box.cli(['list', '--json', '--settings', settings])).json())).toEqual([]);
});

test("the hooks of a plugin's agent do not run, and that is said", async () => {
  const agent = `---\nname: helper\ndescription: Helps\nhooks: ${JSON.stringify(GUARD.hooks)}\n---\n`;
  const box = sandbox({ 'tools/agents/helper.md': agent });
  const session = await box.session({ pluginDirs: [box.path('tools')] });
  await session.activateAgent('tools:helper', 'a1');
  expect(await session.fire('PreToolUse', { ...bash('ls'), agent_id: 'a1' })).toMatchObject({
    hooks: [],
    diagnostics: [{ rule: 'hooks-ignored', line: 4 }],
  });
});

test('a hooks file with a BOM still guards, and says that Claude Code drops it', async () => {
  const marked = { [`${IN_SKILLS}/hooks/hooks.json`]: `\uFEFF${JSON.stringify(GUARD)}` };
  const session = await sandbox({ ...pluginAt(IN_SKILLS), ...marked }).session();
  expect(await session.fire('PreToolUse', bash('ls'))).toMatchObject({
    permission: 'deny',
    diagnostics: [{ rule: 'byte-order-mark', file: expect.stringContaining('hooks.json'), line: 1 }],
  });
});

test('an installed plugin guards although its entry is invalid, and the entry is reported', async () => {
  const entry = { name: 'tools', source: './tools', author: 'Team' };
  const box = sandbox({
    ...pluginAt('copy'),
    'market/.claude-plugin/marketplace.json': { name: 'team', owner: { name: 'Team' }, plugins: [entry] },
  });
  const source = { source: 'directory', path: box.path('market') };
  box.write('home/.claude/settings.json', {
    enabledPlugins: { 'tools@team': true },
    extraKnownMarketplaces: { team: { source } },
  });
  box.write('home/.claude/plugins/installed_plugins.json', {
    plugins: { 'tools@team': [{ installPath: box.path('copy') }] },
  });
  expect(await (await box.session()).fire('PreToolUse', bash('ls'))).toMatchObject({
    permission: 'deny',
    diagnostics: [{ rule: 'invalid-plugin', message: expect.stringContaining('ignores this entry') }],
  });
});
