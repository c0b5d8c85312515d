import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { assertScenario } from '../../src/testing/index.js';
import { codeBlocks, withPackage } from '../support/docs.js';
import { REPO, sandbox } from '../support/sandbox.js';

const pages = [
  'README.md',
  ...fs
    .readdirSync(`${REPO}/docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => fs.readFileSync(path.join(REPO, page), 'utf8');

test('the tables of events, agents and diagnostics are those in the code', async () => {
  expect(await sandbox().node([`${REPO}/scripts/doc-tables.mjs`, '--check'])).toMatchObject({ code: 0, stderr: '' });
});

test.each(['README.md', 'docs/sessions.md'].flatMap((page) => codeBlocks(page, 'js').map((code) => [page, code])))(
  'an example in %s prints what its comments say: %#',
  async (_, code) => {
    const box = withPackage({ 'project/main.mjs': code });
    fs.cpSync(`${REPO}/examples/project`, box.project, { recursive: true });
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map((match) => `${match[1]}\n`).join('');
    expect(await box.node(['main.mjs'])).toMatchObject({ code: 0, stderr: '', stdout: promised });
  },
);

test.each(codeBlocks('docs/cli.md', 'sh').flatMap((block) => block.trim().split('\n')))('%s', (line) => {
  const box = withPackage();
  fs.cpSync(`${REPO}/examples/project`, box.project, { recursive: true });
  const { status } = spawnSync('sh', ['-c', line], { cwd: box.project, env: box.env, detached: true });
  expect(`# exits ${status}`).toBe(line.slice(line.lastIndexOf('#')));
});

test('the commands in docs/hosts.md end as their comments say', () => {
  const box = withPackage();
  fs.cpSync(`${REPO}/examples/project`, box.project, { recursive: true });
  for (const line of codeBlocks('docs/hosts.md', 'sh')[0].trim().split('\n')) {
    const { status } = spawnSync('sh', ['-c', line], { cwd: box.project, env: box.env, detached: true });
    expect(`# exits ${status}`, line).toBe(line.slice(line.lastIndexOf('#')));
  }
});

test('npm start blocks one command and passes another, as the README shows', async () => {
  const { code, stdout } = await sandbox().node([`${REPO}/scripts/demo.mjs`]);
  const timeless = (text) => text.replace(/[\d.]+ m?s ·/g, '');
  expect([code, stdout.match(/^Decision: \w+/gm)]).toEqual([0, ['Decision: denied', 'Decision: no']]);
  expect(timeless(stdout)).toContain(timeless(codeBlocks('README.md', 'text')[0]));
});

test.each(pages)('every link in %s leads somewhere', (page) => {
  const prose = read(page).replace(/^```.*?^```$/gms, '');
  for (const [link, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = file ? path.join(path.dirname(page), file) : page;
    expect(fs.existsSync(path.join(REPO, target)), link).toBe(true);
    if (!anchor) continue;
    const anchors = [...read(target).matchAll(/^#+ (.*)/gm)].map((heading) =>
      heading[1]
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
    expect(anchors, link).toContain(anchor);
  }
});

test("the README's hooks file refuses every forced push, and no other", async () => {
  const box = sandbox({ 'project/.claude/hooks.ts': codeBlocks('README.md', 'ts')[0] });
  const steps = [
    ...['--force', '-f', '-uf origin', 'origin +main'].map((more) => ({
      bash: `git push ${more}`,
      expect: { blocked: true },
    })),
    ...['--force-with-lease', 'origin fix-f'].map((more) => ({ bash: `git push ${more}`, expect: { blocked: false } })),
  ];
  await assertScenario({ steps }, { projectDir: box.project, env: box.env });
});

test.each(pages)('no example in %s starts a program, so none does harm where its guard is absent', (page) => {
  expect([...codeBlocks(page, 'js'), ...codeBlocks(page, 'ts')].join()).not.toMatch(/child_process|\brm(Sync)?\(/);
});
