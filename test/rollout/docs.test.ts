import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { bash, texts } from '../support/sandbox.js';

const [FOR_TEAM, IN_CI, PRE_COMMIT, FOR_USER, AS_PLUGIN] = codeBlocks('docs/rollout.md', 'sh');
const HOOKS = 'project/.claude/hooks.ts';

/** A repository in which the page's first commands have run. */
function rolledOut() {
  const box = withPackage({
    'project/.gitignore': 'node_modules\n',
    'project/package.json': {},
    'home/.gitconfig': '[user]\nname = a\nemail = a@example.test\n',
    'home/.npmrc': 'offline=true\nupdate-notifier=false\n',
  });
  const shell = (script, cwd = box.project) => {
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], {
      cwd,
      env: box.env,
      encoding: 'utf8',
      detached: true,
    });
    return { status, output: stdout + stderr };
  };
  expect(shell(`git init -q; git add -A\n${FOR_TEAM}`)).toMatchObject({ status: 0 });
  const edit = () => box.write(HOOKS, box.read(HOOKS).replace("'db/**'", "'db/**', 'vendor/**'"));
  return { box, shell, edit };
}

test('the CI step passes on a clone, and fails on an edit that was committed without an install', () => {
  const { box, shell, edit } = rolledOut();
  const inCi = (name) => {
    shell(`git clone -q . ../${name}; cp -a node_modules ../${name}`);
    return shell(IN_CI, box.path(name));
  };
  expect(inCi('good')).toMatchObject({ status: 0, output: expect.stringContaining('7 passed') });
  edit();
  shell('git commit -qam Edit');
  expect(inCi('bad')).toMatchObject({ status: 1, output: expect.stringContaining('bundle-outdated') });
});

test('the pre-commit step stops a commit until the new bundle is made and staged', () => {
  const { box, shell, edit } = rolledOut();
  box.write('project/.git/hooks/pre-commit', PRE_COMMIT);
  edit();
  const commit = 'git add .claude/hooks.ts; git commit -qm Edit';
  expect(shell(commit)).toMatchObject({ status: 1, output: expect.stringContaining('install --scope project') });
  shell('hookwright install --scope project');
  expect(shell(commit)).toMatchObject({ status: 1, output: expect.stringContaining('bundle.cjs') });
  expect(shell(`git add .claude; ${commit}`)).toMatchObject({ status: 0 });

  box.write('project/lib/rules.ts', 'export {};');
  box.write(HOOKS, `import '../lib/rules.js';\n${box.read(HOOKS)}`);
  const withoutImport = `hookwright install --scope project; git add .claude; ${commit}`;
  expect(shell(withoutImport)).toMatchObject({
    status: 1,
    output: expect.stringContaining('Stage these too: ../lib/rules.ts'),
  });
});

test('the commands for a user and for a plugin work, and the example of skipping is told', async () => {
  const { box, shell } = rolledOut();
  expect(shell(AS_PLUGIN)).toMatchObject({ status: 0, output: expect.stringContaining('7 passed') });
  expect(shell(`${FOR_USER}hookwright test --project ~`)).toMatchObject({ status: 0 });
  fs.mkdirSync(box.path('other'));
  const elsewhere = await box.session({ projectDir: box.path('other') });
  expect((await elsewhere.fire('PreToolUse', bash('git push -f'))).permission).toBe('deny');

  shell('rm .claude/hooks.ts; hookwright init --guards testsBeforeStop,formatOnEdit --install --scope project');
  box.write('project/.claude/settings.local.json', codeBlocks('docs/rollout.md', 'json')[0]);
  const { toUser } = await (await box.session()).fire('SessionStart', { source: 'startup' });
  expect(texts(toUser)).toEqual([expect.stringContaining('turns off "formatOnEdit", "testsBeforeStop"')]);
});
