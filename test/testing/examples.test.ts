import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { COMPILER, REPO, sandbox } from '../support/sandbox.js';

const RECIPES = `${REPO}/examples/recipes`;
const recipes = fs.readdirSync(RECIPES).filter((name) => name !== 'README.md');

function exampleProject(files) {
  const box = withPackage(files);
  fs.cpSync(`${REPO}/examples/project`, box.project, { recursive: true });
  return box;
}

async function expectToPass(box, ...args) {
  const { code, stdout, stderr } = await box.cli(['test', ...args]);
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/[1-9]\d* passed, none failed/);
}

test('the example project passes its scenarios and a probe', async () => {
  await expectToPass(sandbox(), '--project', `${REPO}/examples/project`);
  await expectToPass(sandbox(), '--project', `${REPO}/examples/project`, '--probe', '--yes');
});

test.each(recipes)('the recipe %s passes its scenarios and a probe once copied', async (name) => {
  const box = sandbox();
  fs.cpSync(`${RECIPES}/${name}`, box.project, { recursive: true });
  await expectToPass(box);
  await expectToPass(box, '--probe', '--yes');
});

test('the recipes have no type errors', async () => {
  const compilerOptions = {
    noEmit: true,
    rootDir: '/',
    typeRoots: [`${REPO}/node_modules/@types`],
    paths: { 'hookwright/sdk': [`${REPO}/src/sdk/index.ts`] },
  };
  const files = recipes.map((name) => `${RECIPES}/${name}/.claude/hooks.ts`);
  const box = sandbox({
    'project/tsconfig.json': { extends: `${REPO}/tsconfig.json`, compilerOptions, files, include: [] },
  });
  expect(await box.node([COMPILER])).toMatchObject({ code: 0, stdout: '' });
});

test('the scenarios in the docs pass', () => {
  const files = codeBlocks('docs/scenarios.md', 'yaml').map((text, index) => [
    `project/test/${index}.hooks.yaml`,
    text,
  ]);
  // No URL is allowed, so an HTTP hook can pass only by its scripted answer.
  return expectToPass(exampleProject(Object.fromEntries(files)), 'test', '--settings', '{"allowedHttpHookUrls":[]}');
});

test('the node:test example passes', async () => {
  const box = exampleProject({ 'project/hooks.test.mjs': codeBlocks('docs/scenarios.md', 'js')[0] });
  const { code, stdout } = await box.node(['--test', '--test-reporter=tap', 'hooks.test.mjs']);
  expect([code, /^# pass (\d+)/m.exec(stdout)?.[1]]).toEqual([0, '9']);
});

test('the guide for authors can be followed from top to bottom', () => {
  const page = 'docs/authoring.md';
  const box = withPackage({ 'project/.claude/settings.json': codeBlocks(page, 'json')[0] });
  const transcripts = box.path(`home/.claude/projects/${box.project.replace(/[^A-Za-z0-9]/g, '-')}`);
  fs.cpSync(`${REPO}/test/conversation/projects/-demo-project`, transcripts, { recursive: true });
  for (const line of codeBlocks(page, 'sh').join('').trim().split('\n')) {
    const { status, stderr } = spawnSync('sh', ['-c', line], { cwd: box.project, env: box.env, detached: true });
    expect(`# exits ${status}`, `${line}\n${stderr}`).toBe(line.slice(line.lastIndexOf('#')));
  }
  expect(box.read('project/.claude/publish.hooks.yaml')).toBe(codeBlocks(page, 'yaml')[0]);
});
