import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../../src/check/index.js';
import { codeBlocks, withPackage } from '../support/docs.js';
import {
  diagnosticsIn,
  failing,
  matching,
  on,
  pre,
  python,
  RUN_GUARD,
  SETTINGS,
  script,
  withGuard,
} from './support.js';

const checked = (box, options = {}) => check({ projectDir: box.project, env: box.env, ...options });
const MANY = pre(
  Array.from({ length: 19 }, (_, index) => ({ command: `no-such-tool ${index}`, timeout: 5000 + index * 500 })),
);

test('one fact is one finding with its places, in every format', async () => {
  const box = withGuard({ ...MANY, 'project/.claude/settings.local.json': pre('no-such-tool local')[SETTINGS] });
  const [text, json, github, sarif] = await Promise.all(
    ['text', 'json', 'github', 'sarif'].map((format) => box.cli(['check', '--format', format])),
  );
  expect(text.stdout.split('\n').length).toBeLessThan(20);
  expect(text.stdout).toMatch(/Also at: \.claude\/settings\.json:14, 19, .*; \.claude\/settings\.local\.json:9\n/);
  expect(text.stdout).toContain('Checked 20 hooks in 2 files: 1 warning, 1 note.');
  const [program, timeout] = json.json().diagnostics;
  expect([program.rule, program.line, program.places.length]).toEqual(['missing-program', 9, 20]);
  expect(timeout.places[1]).toMatchObject({ line: 15, fix: expect.stringContaining('5.5') });
  expect(github.stdout.trim().split('\n')).toHaveLength(2);
  expect(sarif.json().runs[0].results.map(({ relatedLocations }) => relatedLocations.length)).toEqual([19, 18]);
});

test.each([
  [
    'spare keys of a reply',
    python('import json\nprint(json.dumps({"hook": "a", "file": "b", "done": 1}))', { event: 'PostToolUse' }),
    /"hook".*2 more keys/,
  ],
  [
    'relative paths, and those that follow from them',
    pre(['sh guard.sh', 'bash bin/a.sh'], {
      files: { 'project/bin/a.sh': '. "$(dirname "$0")/b.sh"', 'project/bin/b.sh': 'true' },
    }),
    /^guard\.sh/,
  ],
])('%s are one finding', async (_, files, message) => {
  const { diagnostics } = await checked(withGuard(files));
  expect(diagnostics).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test('run says once what many hooks have in common', async () => {
  const { stdout } = await withGuard(MANY).cli(['run', '--bash', 'ls', '--trust']);
  expect(stdout).toContain('and 18 more with this result');
  expect(stdout).toContain('not found (19 times)');
  expect(stdout.split('\n').length).toBeLessThan(30);
});

test('"no problems" is said only of what was read', async () => {
  const box = withGuard({
    ...pre([{}, { type: 'http', url: 'http://127.0.0.1:1/hook' }, { shell: 'powershell', command: 'exit 0' }]),
    'project/plugins/a/.claude-plugin/plugin.json': { name: 'a' },
    'project/plugins/a/hooks/hooks.json': matching('bash')[SETTINGS],
  });
  expect((await box.cli(['check', '--off', 'not-analysed'])).stdout.split('\n')).toEqual([
    'Checked 3 hooks in 1 file: no problems in what was read.',
    expect.stringMatching(/^Not analysed: code that could not be read \(\.claude\/settings\.json:\d+\)/),
    'Not analysed: what the servers of http hooks answer (.claude/settings.json:11).',
    'Not analysed: plugins that no marketplace or setting here names (plugins/a).',
    '',
  ]);
});

test('SARIF has what GitHub requires, and paths start at the root of the repository', async () => {
  const box = withGuard({ 'project/app/.claude/settings.json': pre({ command: 'true', timeout: 5000 })[SETTINGS] });
  execFileSync('git', ['init', '-q'], { cwd: box.project, env: box.env });
  const cwd = box.path('project/app');
  const sarif = async () => (await box.cli(['check', '--format', 'sarif'], { cwd })).json().runs[0];
  const { tool, results } = await sarif();
  for (const { id, shortDescription, fullDescription, help } of tool.driver.rules) {
    expect([shortDescription.text, fullDescription.text, help.text].every(Boolean), id).toBe(true);
    expect(fullDescription.text.length).toBeLessThanOrEqual(1024);
  }
  expect(tool.driver.rules[results[0].ruleIndex].help.markdown).toMatch(/counts seconds.*```diff/s);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'app/.claude/settings.json' },
    region: { startLine: 10, startColumn: 13, endLine: 10, endColumn: 22 },
  });
  const { stdout } = await box.cli(['check', '--format', 'github'], { cwd });
  expect(stdout).toContain('file=app/.claude/settings.json,');

  box.write('project/app/.claude/settings.json', `\n\n${box.read('project/app/.claude/settings.json')}`);
  expect((await sarif()).results[0].partialFingerprints).toEqual(results[0].partialFingerprints);
});

test('a comment key is no finding, unless Claude Code drops hooks for it', async () => {
  const { PreToolUse } = pre({ '// why': 'a' }, { _comment: 'b' })[SETTINGS].hooks;
  const found = (settings) => diagnosticsIn(withGuard({ [SETTINGS]: settings }));
  expect(await found({ '//': 'a', hooks: { '// note': 'b', _comment: ['c'], note: 'd', PreToolUse } })).toEqual([]);
  expect(await found({ hooks: { '// Stop': PreToolUse } })).toMatchObject([{ severity: 'info' }]);
  expect(await found({ hooks: { PreToolUse: [{ '// note': 'a' }, ...PreToolUse] } })).toMatchObject([
    { rule: 'hooks-dropped', message: expect.stringContaining('a comment') },
  ]);
  expect(await found({ enabledPlugins: { '//': 'a' } })).toMatchObject([{ fix: expect.stringContaining('comment') }]);
});

const BROKEN = script('wc "$TOOL_INPUT" >&2');

test('a named script is checked with the hooks that run it, and with no others', async () => {
  const box = withGuard({ ...BROKEN, 'project/.claude/settings.local.json': on('Stop', './gone.sh')[SETTINGS] });
  expect(await checked(box, { paths: ['hook.sh'] })).toMatchObject({
    diagnostics: [{ file: box.path('project/hook.sh') }],
  });
  fs.chmodSync(box.path('project/hook.sh'), 0o644);
  const { diagnostics } = await checked(box, { paths: ['hook.sh'] });
  expect(diagnostics.map(({ rule }) => rule)).toContain('not-executable');
});

test('a named script finds the plugin or the project around it', async () => {
  const box = withGuard({
    'project/a/.claude-plugin/plugin.json': { name: 'a' },
    'project/a/hooks/hooks.json': pre('"$CLAUDE_PLUGIN_ROOT"/hook.sh')[SETTINGS],
    'project/a/hook.sh': BROKEN['project/hook.sh'],
    'project/b/.claude/settings.json': pre('"$CLAUDE_PROJECT_DIR"/.claude/hook.sh')[SETTINGS],
    'project/b/.claude/hook.sh': BROKEN['project/hook.sh'],
  });
  const paths = ['a/hook.sh', 'b/.claude/hook.sh'];
  const { diagnostics } = await checked(box, { paths });
  expect(diagnostics.map(({ file }) => file)).toEqual(paths.map((path) => box.path(`project/${path}`)));
});

test('staged files that have nothing to do with hooks fail nothing, and are named', async () => {
  const unrelated = {
    'tsconfig.json': '// A comment.\n{}',
    '.vscode/settings.json': '{ "a": 1, }',
    '.cursor/hooks.json': { hooks: { preToolUse: [{ command: './a.sh' }] } },
    'package.json': { husky: { hooks: { 'pre-commit': 'a' } }, url: 'b' },
    'webhooks.json': { hooks: [{ url: 'https://example.com' }] },
    'list.json': [1],
    'README.md': '---\nhooks: are: fun\n---\n',
    'src/hooks/hooks.ts': 'export const useA = (',
    'logo.png': Buffer.from([0x89, 0, 0xff]),
    'deploy.sh': 'exit 1',
  };
  const box = withGuard({
    ...BROKEN,
    ...Object.fromEntries(Object.entries(unrelated).map(([name, text]) => [`project/${name}`, text])),
  });
  const { diagnostics, notAnalysed } = await checked(box, { paths: Object.keys(unrelated) });
  expect(diagnostics).toEqual([]);
  expect(notAnalysed.map(({ file }) => file.slice(box.project.length + 1))).toEqual(Object.keys(unrelated));
});

test.each([
  ['.claude/hooks.json', pre({})[SETTINGS], ['unread-file']],
  ['.claude', undefined, ['unread-file']],
  ['settings.json', matching('bash')[SETTINGS], ['unread-file', 'matcher-unknown']],
  ['.claude-plugin/marketplace.json', { name: 'a', plugins: [] }, ['invalid-marketplace']],
  ['host/hooks.ts', "import { on } from 'hookwright/sdk';\non(", ['compile-error']],
  ['.claude/hooks.ts', 'on(', ['compile-error']],
])('naming %s finds what is wrong with it', async (name, content, rules) => {
  const box = withGuard(
    content ? { [`project/${name}`]: content } : { 'project/.claude/hooks.json': pre({})[SETTINGS] },
  );
  expect((await checked(box, { paths: [name] })).diagnostics.map(({ rule }) => rule)).toEqual(rules);
});

test('--fix changes nothing outside the project, not through a link either, unless it is asked to', async () => {
  const WRONG = matching('bash')[SETTINGS];
  const box = withGuard({ [SETTINGS]: WRONG, 'home/.claude/settings.json': WRONG, 'elsewhere.json': WRONG });
  fs.symlinkSync(box.path('elsewhere.json'), box.path('project/.claude/settings.local.json'));
  const mended = () =>
    [SETTINGS, 'home/.claude/settings.json', 'elsewhere.json'].map((file) => box.read(file).includes('"Bash"'));
  expect((await box.cli(['check', '--fix'])).stdout).toContain('--fix-outside corrects 2 outside the project.');
  expect(mended()).toEqual([true, false, false]);
  await box.cli(['check', '--fix', box.path('home/.claude/settings.json')]);
  expect(mended()).toEqual([true, true, false]);
  await box.cli(['check', '--fix-outside']);
  expect(mended()).toEqual([true, true, true]);
});

test('hookwright/check gives what --json prints, and the example in the docs runs', async () => {
  const box = withPackage({ ...MANY, 'project/main.mjs': codeBlocks('docs/check.md', 'js')[0] });
  expect(await checked(box)).toEqual((await box.cli(['check', '--json'])).json());
  expect((await box.node(['main.mjs'])).stdout).toBe('info missing-program 9\nwarning timeout-in-ms 10\n');
  await expect(check({ projectDir: box.path('gone') })).rejects.toThrow('does not exist');
});

test('a line that prints one of several values is one finding', async () => {
  const box = withGuard(
    python(
      'import json, sys\nwhy = "a" if "x" in sys.stdin.read() else "b"\nprint(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "reason": why}}))',
    ),
  );
  expect(failing(await diagnosticsIn(box))).toMatchObject([{ rule: 'invalid-reply', line: 4 }]);
});

test('a script for both sides of a tool is told only what neither has', async () => {
  const hooks = [{ hooks: [{ type: 'command', command: RUN_GUARD }] }];
  const box = withGuard({
    [SETTINGS]: { hooks: { PreToolUse: hooks, PostToolUse: hooks } },
    'project/guard.sh': '#!/bin/sh\njq -r .tool_response.exit_code >> log\n',
  });
  expect(failing(await diagnosticsIn(box)).map(({ message }) => message)).toEqual([
    'A call of Bash has no tool_response.exit_code, so this never gets a value.',
  ]);
});
