import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { systemManagedDir } from '../../src/config/places.js';
import { loadSnapshot } from '../../src/config/snapshot.js';
import { command, hooksOn, project, sandbox } from '../support/sandbox.js';

const load = (box, options = {}) => loadSnapshot({ projectDir: box.project, env: box.env, ...options });
const labels = ({ hooks }) => hooks.map(({ label }) => label);
const named = (name) => hooksOn('Stop', command(name));

test('all sources add up, in configuration order', async () => {
  const box = project(named('project'), {
    'home/.claude/settings.json': named('user'),
    'project/.claude/settings.local.json': named('local'),
    'managed/managed-settings.json': named('managed'),
    'managed/managed-settings.d/20.json': named('drop-in 20'),
    'managed/managed-settings.d/10.json': named('drop-in 10'),
    'tools/hooks/hooks.json': named('plugin'),
  });
  const snapshot = await load(box, { settings: JSON.stringify(named('flag')), pluginDirs: [box.path('tools')] });
  expect(labels(snapshot)).toEqual([
    'plugin',
    'user',
    'project',
    'local',
    'flag',
    'managed',
    'drop-in 10',
    'drop-in 20',
  ]);
  expect(snapshot.hooks[2].source).toEqual({
    kind: 'project',
    file: box.path('project/.claude/settings.json'),
    line: 6,
    column: 11,
  });
});

test('a source can be switched off or given as an object, which is copied', async () => {
  const box = project(named('project'), { 'home/.claude/settings.json': named('user') });
  const own = named('own');
  const snapshot = await load(box, { sources: { user: false, project: own } });
  own.hooks.Stop[0].hooks[0].command = 'changed';
  expect(snapshot.hooks.map(({ handler }) => handler.command)).toEqual(['own']);
});

test('a file named by --settings must exist', async () => {
  const box = sandbox();
  await expect(load(box, { settings: box.path('absent.json') })).rejects.toThrow('does not exist');
});

test.each([
  ['linux', '/etc/claude-code'],
  ['darwin', '/Library/Application Support/ClaudeCode'],
  ['win32', 'C:\\Program Files\\ClaudeCode'],
])('managed settings on %s are in %s', (platform, folder) => expect(systemManagedDir(platform)).toBe(folder));

test('a BOM, CRLF and other scripts change nothing', async () => {
  const text = JSON.stringify(named('echo 日本語'), null, 2);
  const places = async (content) =>
    (await load(project(content))).hooks.map(({ label, source }) => [label, source.line, source.column]);
  expect(await places(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(await places(text));
});

test.each([
  ['{\n  // note\n  "hooks": {}\n}', 'no comments', 2, 3],
  ['{\n  "hooks": {},\n}', 'no trailing comma', 2, 14],
  ['{\n  "hooks": {}\n  "x": 1\n}', 'comma expected', 3, 3],
  ['[]', 'not hold a JSON object', 1, 1],
  [Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8', 1, 1],
  ['{\n  "hooks": []\n}', 'must be an object', 2, 3],
  ['{"hooks": {\n"PreToolUs": []}}', 'Did you mean PreToolUse?', 2, 1],
  ['{\n"Stop": []}', 'outside "hooks"', 2, 1],
  ['{\n"disableAllHooks": "yes"}', 'must be true or false', 2, 1],
  [
    '{"hooks": {"Stop": [{"hooks": [\n{"type": "command", "command": "x", "timeout": "5"}]}]}}',
    'must be a number',
    2,
    37,
  ],
  ['{"hooks": {"Stop": [{"hooks": [\n{"type": "comand"}]}]}}', 'Did you mean "command"?', 2, 2],
  [`{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, 'limit of 200 levels', 1, 205],
  ['['.repeat(100_000), 'limit of 200 levels', 1, 201],
  [`${' '.repeat(5 << 20)}{}`, 'limit of 4 MB', 1, 1],
])('damage is located, with a fix: %#', async (content, words, line, column) => {
  const { diagnostics } = await load(project(content));
  expect(diagnostics).toMatchObject([{ line, column, fix: expect.any(String) }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].fix}`).toContain(words);
});

test('a folder in the place of a file is reported', async () => {
  const box = sandbox();
  fs.mkdirSync(box.path('project/.claude/settings.json'), { recursive: true });
  expect((await load(box)).diagnostics).toMatchObject([{ rule: 'unreadable-file' }]);
});

test('a damaged managed file keeps its restrictions', async () => {
  const box = sandbox({
    'managed/managed-settings.json': { allowManagedHooksOnly: true, hooks: { PreToolUse: [{}] } },
  });
  expect((await load(box)).policy.managedOnly).toMatchObject({ line: 2 });
});

test('no settings text makes loading throw, and every diagnostic has a line', async () => {
  const box = sandbox();
  const any = fc.jsonValue({ maxDepth: 2 });
  const some = (keys, values) =>
    fc.oneof(any, fc.dictionary(fc.constantFrom(...keys), fc.oneof(any, values), { maxKeys: 4 }));
  const handler = some(
    ['type', 'command', 'url', 'prompt', 'args', 'timeout', 'if', '__proto__'],
    fc.constantFrom('command', 'http', 'prompt', 'constructor'),
  );
  const group = some(['matcher', 'hooks'], fc.array(handler, { maxLength: 3 }));
  const events = some(['PreToolUse', 'Stop', 'toString'], fc.array(group, { maxLength: 3 }));
  const text = some(['hooks', 'enabledPlugins', 'pluginConfigs', 'disableAllHooks'], events).map((value) =>
    JSON.stringify(value, null, 1),
  );
  const cut = fc
    .tuple(text, fc.nat(200), fc.string({ maxLength: 2 }))
    .map(([whole, at, extra]) => whole.slice(0, at) + extra + whole.slice(at + 1));
  const property = fc.asyncProperty(fc.oneof(text, text, cut, fc.string({ unit: 'binary' })), async (content) => {
    const snapshot = await loadSnapshot({ projectDir: box.project, env: box.env }, (file) =>
      file.endsWith('project/.claude/settings.json') ? content : undefined,
    );
    for (const diagnostic of snapshot.diagnostics) expect(diagnostic.line).toBeGreaterThan(0);
  });
  await fc.assert(property, { numRuns: 1000 });
});

describe('installed plugins', () => {
  const ID = 'tools@acme.dev';
  const know = (box, source) =>
    box.write('home/.claude/plugins/known_marketplaces.json', {
      'acme.dev': { source, installLocation: box.path('market') },
    });
  const installed = (files = {}, install = {}) => {
    const box = sandbox({
      'cache/hooks/hooks.json': named('cached'),
      'home/.claude/settings.json': { enabledPlugins: { [ID]: true } },
      ...files,
    });
    box.write('market/.claude-plugin/marketplace.json', {
      name: 'acme.dev',
      owner: { name: 'Acme' },
      plugins: [{ name: 'tools', source: './tools' }],
    });
    know(box, { source: 'github', repo: 'acme/tools' });
    box.write('home/.claude/plugins/installed_plugins.json', {
      version: 2,
      plugins: { [ID]: [{ scope: 'user', installPath: box.path('cache'), ...install }] },
    });
    return box;
  };

  test('load when they are enabled, with a data folder of their own', async () => {
    const box = installed();
    expect((await load(box)).hooks).toMatchObject([
      { label: 'cached', plugin: { dataDir: box.path('home/.claude/plugins/data/tools-acme-dev') } },
    ]);
    expect(labels(await load(box, { sources: { plugins: false } }))).toEqual([]);
  });

  test('are turned off by a later source', async () => {
    expect(
      labels(await load(installed({ 'project/.claude/settings.local.json': { enabledPlugins: { [ID]: false } } }))),
    ).toEqual([]);
  });

  test('of another project are reported', async () => {
    const snapshot = await load(installed({}, { scope: 'project', projectPath: '/elsewhere' }));
    expect([labels(snapshot), snapshot.diagnostics]).toMatchObject([[], [{ rule: 'plugin-not-installed', line: 3 }]]);
  });

  test('from a marketplace that is a directory load in place', async () => {
    const box = installed({ 'market/tools/hooks/hooks.json': named('in place') });
    know(box, { source: 'directory', path: box.path('market') });
    expect(labels(await load(box))).toEqual(['in place']);
  });

  test('take options from the user, never from the project or a default', async () => {
    const text = { type: 'string', title: 'Text', description: 'Any text' };
    const options = (values) => ({ pluginConfigs: { [ID]: { options: values } } });
    const box = installed({
      'cache/.claude-plugin/plugin.json': {
        name: 'tools',
        userConfig: { level: { ...text, default: '1' }, host: { ...text, default: 'none' } },
      },
      'home/.claude/settings.json': { enabledPlugins: { [ID]: true }, ...options({ host: 'mine' }) },
      'project/.claude/settings.json': options({ host: 'theirs' }),
    });
    expect((await load(box)).plugins[0].options).toEqual({ host: 'mine' });
  });

  test.each([
    [{ allowManagedHooksOnly: true }, 0],
    [{ allowManagedHooksOnly: true, enabledPlugins: { [ID]: true } }, 1],
  ])('under the managed settings %j run %i hooks', async (managed, count) => {
    const session = await installed({ 'managed/managed-settings.json': managed }).session();
    expect(session.plan('Stop', {}).run).toHaveLength(count);
  });
});

test.each([
  ['./absent.json', 'does not exist'],
  ['./../outside.json', 'outside the plugin'],
  ['../outside.json', 'no hook in this plugin runs'],
])("a manifest's path %s is reported", async (path, words) => {
  const box = sandbox({
    'tools/.claude-plugin/plugin.json': { name: 'tools', hooks: [path] },
    'outside.json': named('outside'),
  });
  expect(await load(box, { pluginDirs: [box.path('tools')] })).toMatchObject({
    hooks: [],
    diagnostics: [{ line: 4, message: expect.stringContaining(words) }],
  });
});
