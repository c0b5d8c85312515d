import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { bash, texts } from '../support/sandbox.js';

const shell = (box, script) =>
  execFileSync('sh', ['-ec', script], { cwd: box.project, env: box.env, encoding: 'utf8' });

test('the commands of both pages work in turn', () => {
  const box = withPackage();
  onTestFinished(() => box.cli(['serve', '--stop']));
  expect(shell(box, codeBlocks('docs/sdk.md', 'sh')[0])).toContain('Wired 2 handlers');
  expect(shell(box, codeBlocks('docs/serve.md', 'sh')[0])).toContain('starts the server');
});

test('the hooks file does what the page says', async () => {
  const box = withPackage({ 'project/.claude/hooks.ts': codeBlocks('docs/sdk.md', 'ts')[0] });
  await box.cli(['install']);
  const session = await box.session();
  const write = (file_path) => session.fire('PreToolUse', { tool_name: 'Write', tool_input: { file_path } });
  expect((await session.fire('PreToolUse', bash('npm test'))).updatedInput).toEqual({ command: 'pnpm test' });
  expect(texts((await session.fire('PreToolUse', bash('npm publish'))).toModel)).toContain('CI publishes.');
  expect([(await write('a')).blocked, (await write('../a')).blocked]).toEqual([false, true]);
  expect((await session.fire('Stop', { last_assistant_message: 'TODO' })).blocked).toBe(true);
});

test('the example of state counts across events', async () => {
  const box = withPackage({ 'project/.claude/hooks.ts': codeBlocks('docs/sdk.md', 'ts')[1] });
  await box.cli(['install']);
  const session = await box.session();
  const search = async () =>
    (await session.fire('PreToolUse', { tool_name: 'WebSearch', tool_input: { query: 'a' } })).blocked;
  expect([await search(), await search(), await search()]).toEqual([false, false, true]);
});

test('the embedding example prints what it says', async () => {
  const [example] = codeBlocks('docs/sdk.md', 'js');
  const { stdout } = await withPackage({ 'project/host.mjs': example }).node(['host.mjs']);
  expect(stdout.trim()).toBe(/\/\/ (.*)/.exec(example.split('console.log')[1])[1]);
});
