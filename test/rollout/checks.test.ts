import fs from 'node:fs';
import { expect, test } from 'vitest';
import { countingGuard, rulesOf, team } from './team.js';

const SCENARIO = {
  '.claude/a.hooks.yaml':
    'version: 1\nscenarios:\n  - { name: a, event: PreToolUse, bash: forbidden, expect: { blocked: true } }\n',
};
const OWN = '.claude/.hookwright';
const STOP = "on('Stop', () => {})";
const editSettings = (change) => (project) => {
  const settings = project.settings('settings.json');
  change(settings.hooks);
  project.write('.claude/settings.json', settings);
};
const snapshotOf = ({ dir }) =>
  fs
    .readdirSync(`${dir}/.claude`, { recursive: true })
    .map((name) => [name, fs.statSync(`${dir}/.claude/${name}`).mtimeMs]);

test.each([
  ['nothing wrong', 'project', () => {}, []],
  ['no install', undefined, () => {}, ['not-installed']],
  ['an edit', 'project', (p) => p.edit(countingGuard('Edited.')), ['bundle-outdated']],
  ['a new event', 'project', (p) => p.edit(countingGuard('No.', STOP)), ['install-needed', 'bundle-outdated']],
  ['no bundle', 'project', (p) => fs.rmSync(p.path(`${OWN}/bundle.cjs`)), ['bundle-outdated']],
  ['a changed bundle', 'project', (p) => fs.appendFileSync(p.path(`${OWN}/bundle.cjs`), ';'), ['bundle-outdated']],
  ['no launcher', 'project', (p) => fs.rmSync(p.path(`${OWN}/run.cjs`)), ['install-needed']],
  ['an empty launcher', 'project', (p) => p.write(`${OWN}/run.cjs`, ''), ['install-needed']],
  ['an ignored launcher', 'project', (p) => p.write('.gitignore', '.claude/.hookwright\n'), ['not-shared']],
  [
    'a skip for everyone',
    'project',
    (p) => p.write('.claude/settings.json', { ...p.settings('settings.json'), env: { HOOKWRIGHT_SKIP: 'guard' } }),
    ['not-shared'],
  ],
  ['emptied settings', 'project', (p) => p.write('.claude/settings.json', {}), ['not-installed']],
  ['a lost hook', 'project', editSettings((hooks) => delete hooks.PreToolUse), ['install-needed']],
  [
    'a guard that fails open',
    'project',
    editSettings((hooks) => delete hooks.PreToolUse[0].hooks[0].onFailure),
    ['install-needed'],
  ],
  ['an edit that needs no install', 'local', (p) => p.edit(countingGuard('Edited.')), []],
  ['a new event', 'local', (p) => p.edit(countingGuard('No.', STOP)), ['install-needed']],
  ['a wider matcher', 'local', (p) => p.edit(countingGuard().replace("'Bash'", "'Bash|Read'")), ['install-needed']],
])('%s (scope: %s): install --check, check and test --strict agree', async (_, scope, damage, rules) => {
  const project = team(countingGuard(), SCENARIO);
  if (scope) await project.install('--scope', scope);
  damage(project);
  const before = snapshotOf(project);
  for (const args of [
    ['install', '--check'],
    ['check', '--off', 'missing-script'],
    ['test', '--strict'],
  ]) {
    const result = await project.cli(...args, '--json');
    expect([args[0], result.code, rulesOf(result).sort()]).toEqual([
      args[0],
      rules.length > 0 ? 1 : 0,
      rules.toSorted(),
    ]);
  }
  expect((await project.cli('test')).code).toBe(0);
  expect(snapshotOf(project)).toEqual(before);
});

test('check names the line that does not compile, and never runs the file', async () => {
  const runs = "import { writeFileSync } from 'node:fs'; writeFileSync(process.env.TMPDIR + '/ran', '');\n";
  const project = team();
  await project.install('--scope', 'project');
  project.edit(runs + countingGuard('No.', STOP));
  expect((await project.cli('check')).code).toBe(1);
  project.edit(`${runs}import { dney } from 'hookwright/sdk';\nexport default [dney];`);
  expect((await project.cli('check', '.claude/hooks.ts', '--json')).json().diagnostics).toMatchObject([
    { rule: 'compile-error', file: project.path('.claude/hooks.ts'), line: 2 },
  ]);
  expect(project.box.exists('ran')).toBe(false);
});

test('a handler that only loading the file reveals fails install --check and test --strict', async () => {
  const source = countingGuard(
    'No.',
    "...readFileSync('events', 'utf8').split(' ').map((event) => on(event, () => {}))",
  );
  const project = team(`import { readFileSync } from 'node:fs';\n${source}`, { ...SCENARIO, events: 'Stop' });
  await project.install('--scope', 'project');
  project.write('events', 'Stop PostToolUse');
  for (const args of [
    ['install', '--check'],
    ['test', '--strict'],
  ])
    expect(await project.cli(...args)).toMatchObject({ code: 1, stdout: expect.stringContaining('on PostToolUse') });
});

test('check finds wiring whose hooks file is gone, and that of a project that was moved', async () => {
  const project = team();
  await project.install();
  fs.cpSync(project.dir, project.box.path('copy'), { recursive: true });
  expect(rulesOf(await project.cli('check', '--json', '--project', project.box.path('copy')))).toEqual([
    'install-needed',
  ]);
  fs.rmSync(project.path('.claude/hooks.ts'));
  expect(rulesOf(await project.cli('check', '--json'))).toEqual(['no-hooks-file']);
});
