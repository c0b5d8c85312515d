import { expect, test } from 'vitest';
import { bash, isRunning, rules, texts } from '../support/sandbox.js';
import { hooksFile, hooksProject } from './project.js';

const GUARDS = hooksFile(`on('PreToolUse', { matcher: 'Write' }, () => deny('No writing.')),
  on('PreToolUse', { name: 'no push', if: 'Bash(git push *)' }, () => deny('No pushing.')),`);
const run = async (project, line = 'git push') => project.cli('run', 'PreToolUse', '--bash', line, '--json');

test('run, explain and list show each handler at its line, before any install', async () => {
  const project = hooksProject(GUARDS);
  const source = (line) => ({ kind: 'project', file: project.path('.claude/hooks.ts'), line });
  const ran = await run(project);
  expect(ran.code).toBe(2);
  expect(ran.json()).toMatchObject({ toModel: [{ hook: 'no push' }], hooks: [{ hook: 'no push', source: source(5) }] });
  expect(rules(ran.json())).toEqual(['not-installed']);
  expect((await project.cli('explain', 'PreToolUse', '--bash', 'git push', '--json')).json()).toMatchObject({
    run: [{ hook: 'no push' }],
    skipped: [{ hook: 'hooks.ts:4', rule: 'matcher' }],
  });
  expect((await project.cli('list', '--json')).json().hooks).toMatchObject([
    { source: source(4) },
    { source: source(5) },
  ]);
  expect(project.exists('.claude/.hookwright')).toBe(false);
});

test.each([[[]], [['--resident']]])('nothing runs twice after install %j', async (flags) => {
  const project = hooksProject(GUARDS);
  await project.install(...flags);
  expect((await run(project)).json().hooks.map(({ hook }) => hook)).toEqual(['no push']);
});

test('nothing that a handler does to its process harms --json or its siblings', async () => {
  const project = hooksProject(
    hooksFile(
      `on('PreToolUse', () => { console.log('noise'); execSync('echo more', { stdio: 'inherit' }); return context('first'); }),
      on('PreToolUse', { timeout: 0.2 }, async () => { await null; for (;;); }),
      on('PreToolUse', () => process.exit(2)),
      on('PreToolUse', () => context('second')),
      on('PreToolUse', () => void process.kill(process.pid, 'SIGKILL')),
      on('PreToolUse', () => { setInterval(() => {}, 1000); return deny('last'); }),`,
      "import { execSync } from 'node:child_process';",
    ),
  );
  const result = await run(project);
  expect(result.stderr).toBe('noise\nmore\n');
  expect(texts(result.json().toModel)).toEqual(['first', 'second', 'last']);
  expect(rules(result.json())).toEqual(['not-installed', 'handler-timeout', 'threw', 'crashed']);
});

test('the file may import other files and packages of both kinds, await, and know where it is', async () => {
  const head = `import path, { basename } from 'path';
    import modern, { named } from 'modern';
    import classic, { field } from 'classic';
    import data from './data.json';
    import { here } from './lib/here.js';
    enum Kind { Word = 'слово' }
    const late = await import('modern');`;
  const all =
    '[basename(here), path.basename(import.meta.url), modern, named, classic.field, field, data.a, late.named, Kind.Word]';
  const project = hooksProject(
    `\uFEFF${hooksFile(`on('Stop', () => block(${all}.join())),`, head)}`.replaceAll('\n', '\r\n'),
    {
      'package.json': { type: 'module' },
      '.claude/data.json': { a: 'json' },
      '.claude/lib/here.ts': 'export const here: string = import.meta.dirname;',
      'node_modules/modern/package.json': { type: 'module', exports: { import: './a.js' } },
      'node_modules/modern/a.js': "export default 'default'; export const named = 'named';",
      'node_modules/classic/index.js': "exports.field = require('path').basename(__dirname);",
    },
  );
  const outcome = await (await project.attached()).fire('Stop', {});
  expect(texts(outcome.toModel)).toEqual(['lib,hooks.ts,default,named,classic,classic,json,named,слово']);
});

test.each([
  ['a syntax error', hooksFile('on(,'), { rule: 'compile-error', line: 4 }],
  ['a syntax error beside import.meta', hooksFile('on(import.meta.url,,'), { rule: 'compile-error', line: 4 }],
  ['a missing import', hooksFile('a', "import a from './absent.js';"), { rule: 'compile-error', line: 2 }],
  [
    'a name that the SDK lacks',
    "\nimport { dney } from 'hookwright/sdk';\nexport default [dney];",
    { rule: 'compile-error', line: 2 },
  ],
  ['a throw', hooksFile('', "throw new Error('no');"), { rule: 'load-error', line: 2 }],
  ['an unknown event', hooksFile("on('Stopp', () => {})"), { rule: 'invalid-hook', line: 4 }],
  ['no default export', 'export const hooks = [];', { rule: 'invalid-hook' }],
  ['a bare function', hooksFile('() => {}'), { rule: 'invalid-hook' }],
])('%s is an error with its place', async (_, source, diagnostic) => {
  const project = hooksProject(source);
  await expect(project.attached()).rejects.toMatchObject({
    diagnostic: { ...diagnostic, file: project.path('.claude/hooks.ts') },
  });
});

test.each([
  ['untrusted', {}, false],
  ['policy', { '.claude/settings.json': { disableAllHooks: true } }, true],
])('the file is not even loaded, and the session says why: %s', async (rule, files, trusted) => {
  const project = hooksProject(hooksFile('', "(await import('node:fs')).writeFileSync('loaded', '');"), files);
  expect(rules(await project.attached(trusted))).toEqual([rule]);
  expect(project.exists('loaded')).toBe(false);
});

test("handlers run in the event's folder, in a process that ends with the session", async () => {
  const project = hooksProject(
    hooksFile("on('PreToolUse', (_, c) => context(JSON.stringify([process.pid, process.cwd(), c.cwd, c.projectDir])))"),
  );
  const session = await project.attached();
  const { root } = project.box;
  const [pid, ...folders] = JSON.parse(
    (await session.fire('PreToolUse', { ...bash('ls'), cwd: root })).toModel[0].text,
  );
  expect(folders).toEqual([root, root, project.dir]);
  await session.close();
  await expect.poll(() => isRunning(pid), { timeout: 10_000 }).toBe(false);
});
