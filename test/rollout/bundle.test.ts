import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hooksFile } from '../hooks-file/project.js';
import { CLI, REPO } from '../support/sandbox.js';
import { countingGuard, rulesOf, team } from './team.js';

const WITH_PACKAGE = hooksFile(
  `on('PreToolUse', { matcher: 'Bash', onFailure: 'block' }, ({ tool_input }) => {
    if (tool_input.command === 'forbidden') return deny(reason + readFileSync(new URL('note.txt', import.meta.url)));
    if (tool_input.command === 'throw') fail();
  })`,
  "import { readFileSync } from 'node:fs'; import { reason } from 'policy'; import { fail } from '../lib/fail.js';",
);
const PACKAGE_FILES = {
  'node_modules/policy/package.json': { main: 'index.js' },
  'node_modules/policy/index.js': "exports.reason = require('./reason.js');",
  'node_modules/policy/reason.js': "module.exports = 'No';",
  'lib/fail.ts': "export function fail() {\n  throw new Error('broken');\n}\n",
  '.claude/note.txt': ', sorry.',
};
const BUNDLE = '.claude/.hookwright/bundle.cjs';

test('a clone with only Node runs the hooks, their packages and their own files, and stays clean', async () => {
  const project = team(WITH_PACKAGE, PACKAGE_FILES);
  await project.rollOut();
  const committed = project.git('ls-files').trim().split('\n');
  expect(committed.map(project.read).join()).not.toMatch(new RegExp(`${project.box.root}|${REPO}`));

  const clone = project.clone('clone', '--config', 'core.autocrlf=true');
  const conversation = await project.converse(clone);
  expect(conversation.toldAtStart).toBe('');
  expect(await conversation.bash('npm ci')).toMatchObject({ denied: '', told: '' });
  expect(await conversation.bash('forbidden')).toMatchObject({ denied: 'No, sorry.', told: '' });
  expect((await conversation.bash('throw')).denied).toMatch(/broken.*fail\.ts:2|fail\.ts:2.*broken/);
  expect(project.git('-C', clone, 'status', '--porcelain')).toBe('');
});

test('the bundle is the same wherever it is made, and however the packages lie', async () => {
  const project = team(WITH_PACKAGE, PACKAGE_FILES);
  await project.rollOut();
  const [clone, worktree] = [project.clone('clone', '--config', 'core.autocrlf=true'), project.worktree()];
  const store = `${clone}/node_modules/.pnpm/policy@1/node_modules/policy`;
  fs.cpSync(project.path('node_modules/policy'), store, { recursive: true });
  fs.symlinkSync(store, `${clone}/node_modules/policy`);
  fs.symlinkSync(clone, project.box.path('link'));
  for (const folder of [project.box.path('link'), worktree]) {
    expect(await project.cli('install', '--check', '--project', folder)).toMatchObject({ code: 0 });
    expect((await project.install('--scope', 'project', '--project', folder)).changed).toBe(false);
    expect(project.git('-C', folder, 'status', '--porcelain')).toBe('');
  }
});

test('without Hookwright an edit is not taken, and each reply says so', async () => {
  const project = team();
  await project.rollOut();
  const clone = project.clone();
  const conversation = await project.converse(clone);
  fs.writeFileSync(`${clone}/.claude/hooks.ts`, countingGuard('Edited.'));
  expect(await conversation.bash('forbidden')).toMatchObject({
    denied: 'No.',
    told: expect.stringMatching(/hooks\.ts: .*older than.*install --scope project/),
  });
});

test.each([
  ['in node_modules', 'clone/node_modules/hookwright', REPO],
  ['on the PATH', 'bin/hookwright', CLI],
])(
  'once Hookwright is %s an edit takes effect at once, and when it goes the bundle is back',
  async (_, link, target) => {
    const project = team();
    await project.rollOut();
    const clone = project.clone();
    const conversation = await project.converse(clone);
    fs.writeFileSync(`${clone}/.claude/hooks.ts`, countingGuard('Edited.'));
    fs.mkdirSync(`${clone}/node_modules`);
    fs.symlinkSync(target, project.box.path(link));
    expect(await conversation.bash('forbidden')).toMatchObject({ denied: 'Edited.', told: '' });

    for (const path of [link, 'clone/.claude/.hookwright/runtime.bin']) fs.rmSync(project.box.path(path));
    expect(await conversation.bash('forbidden')).toMatchObject({
      denied: 'No.',
      told: expect.stringContaining('older'),
    });
  },
);

test('with Hookwright but without the packages, the bundle runs and only the start says why', async () => {
  const project = team(WITH_PACKAGE, PACKAGE_FILES);
  await project.rollOut();
  fs.symlinkSync(CLI, project.box.path('bin/hookwright'));
  const clone = project.clone();
  const conversation = await project.converse(clone);
  expect(conversation.toldAtStart).toMatch(/Could not resolve "policy".*bundle/);
  expect(await conversation.bash('forbidden')).toMatchObject({ denied: 'No, sorry.', told: '' });

  fs.writeFileSync(`${clone}/.claude/hooks.ts`, 'export default [');
  expect(await conversation.bash('forbidden')).toMatchObject({
    denied: 'No, sorry.',
    told: expect.stringMatching(/do not compile.*older/s),
  });
});

test.each([
  ['is half installed', ['runner.js', 'guards.js']],
  ['is of the first release', ['runner.js', 'prepare.js']],
])('a Hookwright that %s does not lock the agent out', async (_, files) => {
  const project = team();
  await project.rollOut();
  const clone = project.clone();
  for (const name of files) project.box.write(`clone/node_modules/hookwright/dist/${name}`, 'process.exit(1)');
  const conversation = await project.converse(clone);
  expect([(await conversation.bash('npm ci')).denied, (await conversation.bash('forbidden')).denied]).toEqual([
    '',
    'No.',
  ]);
});

test('a personal install outlasts the removal of node_modules', async () => {
  const project = team(WITH_PACKAGE, PACKAGE_FILES);
  await project.install();
  const conversation = await project.converse();
  fs.rmSync(project.path('node_modules'), { recursive: true });
  expect(await conversation.bash('forbidden')).toMatchObject({ denied: 'No, sorry.' });
  fs.rmSync(project.path('.claude/.hookwright/runtime.bin'));
  expect(await conversation.bash('npm ci')).toMatchObject({ denied: '', told: '' });
});

test('a package that needs files of its own is named, and one that cannot load without them leaves no bundle', async () => {
  const reads = "require('node:fs').readFileSync(__dirname + '/reason.js', 'utf8')";
  const project = team(WITH_PACKAGE, {
    ...PACKAGE_FILES,
    'node_modules/policy/index.js': `exports.reason = { toString: () => ${reads} };`,
  });
  expect((await project.install('--scope', 'project')).diagnostics).toMatchObject([
    { rule: 'bundle-incomplete', message: expect.stringContaining('node_modules/policy/index.js') },
  ]);
  project.write('node_modules/policy/index.js', `exports.reason = ${reads};`);
  expect((await project.install('--scope', 'project')).diagnostics).toMatchObject([{ rule: 'not-bundled' }]);
  expect(project.exists(BUNDLE)).toBe(false);
  expect((await (await project.converse()).bash('forbidden')).denied).toContain('module.exports');
  expect(rulesOf(await project.cli('install', '--check', '--json'))).toEqual(['not-bundled']);
});

test('it warns when git ignores what the team needs', async () => {
  const project = team(countingGuard(), { '.gitignore': '.claude/*\n!.claude/settings.json\n' });
  expect((await project.install('--scope', 'project')).diagnostics).toMatchObject([
    { rule: 'not-shared', file: project.path('.claude/.hookwright/run.cjs') },
  ]);
});

test('a merge conflict leaves a bundle that runs, and one that is damaged is named', async () => {
  const project = team();
  await project.rollOut();
  for (const branch of ['one', 'two']) {
    project.git('checkout', '-qb', branch, 'main');
    project.edit(countingGuard(branch));
    await project.rollOut();
  }
  const clone = project.clone();
  expect(() => project.git('-C', clone, 'merge', 'origin/one')).toThrow();
  const conversation = await project.converse(clone);
  expect([
    (await conversation.bash('git merge --abort')).denied,
    (await conversation.bash('forbidden')).denied,
  ]).toEqual(['', 'two']);
  for (const damaged of ['<<<<<<<', '']) {
    fs.writeFileSync(`${clone}/${BUNDLE}`, damaged);
    expect((await conversation.bash('ls')).denied).toMatch(/bundle\.cjs is damaged.*git checkout/);
  }
});

test.each(['index.mjs', 'index.cjs'])(
  'a package whose entry is %s is imported, with and without the bundle',
  async (main) => {
    const code = main.endsWith('.mjs') ? "export const reason = 'No';" : "exports.reason = 'No';";
    const project = team(WITH_PACKAGE, {
      ...PACKAGE_FILES,
      'node_modules/policy/package.json': { main },
      [`node_modules/policy/${main}`]: code,
    });
    await project.rollOut();
    for (const folder of [project.dir, project.clone()])
      expect(await (await project.converse(folder)).bash('forbidden')).toMatchObject({
        denied: 'No, sorry.',
        told: '',
      });
  },
);

test('it warns of a package that is loaded past the bundler', async () => {
  const head = "import { createRequire } from 'node:module';";
  const project = team(hooksFile("on('Stop', () => void createRequire(import.meta.url)('policy'))", head));
  expect((await project.install('--scope', 'project')).diagnostics).toMatchObject([{ rule: 'bundle-incomplete' }]);
});
