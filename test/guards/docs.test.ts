import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { bash, texts } from '../support/sandbox.js';

const [simple, withOptions] = codeBlocks('docs/guards.md', 'ts');

test('the first example guards a project and its worktree, once installed', async () => {
  const box = withPackage({ 'project/.claude/hooks.ts': simple });
  const git = (...args) => execFileSync('git', args, { cwd: box.project, env: box.env, stdio: 'pipe' });
  git('init');
  git('-c', 'user.name=a', '-c', 'user.email=a@b', 'commit', '--allow-empty', '-m', 'a');
  git('worktree', 'add', '.claude/worktrees/w');
  expect((await box.cli(['install'])).code).toBe(0);

  const { command } = JSON.parse(box.read('project/.claude/settings.local.json')).hooks.PreToolUse[0].hooks[0];
  for (const cwd of [box.project, box.path('project/.claude/worktrees/w')]) {
    const send = (call) => {
      const input = JSON.stringify({ hook_event_name: 'PreToolUse', cwd, ...call });
      return execFileSync('sh', ['-c', command], { input, env: box.env, encoding: 'utf8' });
    };
    expect(send(bash('rm -rf build && npm test'))).not.toContain('permissionDecision');
    expect(send(bash('git reset --hard; cat .env'))).toMatch(/"deny".*git stash.*holds secrets/);
    expect(send({ tool_name: 'Write', tool_input: { file_path: `${cwd}/db/migrations/1.sql` } })).toContain('"deny"');
  }
});

test('the command line names each guard and the line that calls it', async () => {
  const { stdout } = await withPackage({ 'project/.claude/hooks.ts': simple }).cli(['list', '--trust']);
  expect(stdout).toMatch(/destructiveCommands.*secretFiles.*protectedPaths/s);
  expect(stdout).toContain('hooks.ts:3');
});

test('the options do what the page says', async () => {
  const box = withPackage({ 'project/.claude/hooks.ts': withOptions });
  await box.cli(['install']);
  const session = await box.session();
  const fire = (line) => session.fire('PreToolUse', bash(line));
  expect((await fire('git push -f origin wip/a; rm -r ~/scratch/a; cat .env.test')).blocked).toBe(false);
  for (const line of ['terraform destroy', 'rm -r data', 'cat a.secret']) expect((await fire(line)).blocked).toBe(true);
  expect(texts((await fire('touch db/schema.sql')).toModel).join()).toContain('Add a migration');
});

test('the last example formats Python, and tests after a change that is no Markdown', async () => {
  const box = withPackage({
    'project/.claude/hooks.ts': codeBlocks('docs/guards.md', 'ts')[2],
    'project/node_modules/.bin/ruff': '#!/bin/sh\necho formatted > "$2"',
    'project/node_modules/.bin/make': '#!/bin/sh\nexit 1',
  });
  await box.cli(['install']);
  const session = await box.session();
  const afterWriting = async (name) => {
    box.write(`project/${name}`, 'plain\n');
    await session.fire('PostToolUse', { tool_name: 'Write', tool_input: { file_path: name }, tool_response: {} });
    return [box.read(`project/${name}`).trim(), (await session.fire('Stop', {})).blocked];
  };
  expect(await afterWriting('a.md')).toEqual(['plain', false]);
  expect(await afterWriting('a.py')).toEqual(['formatted', true]);
});
