// What Claude Code was seen to do across several events, which one recorded case cannot hold.
import { describe, expect, test } from 'vitest';
import { bash, command, hooksOn, own, prints, project, rules } from '../support/sandbox.js';

const REFUSES = command('echo More. >&2; exit 2');

describe('the cap on blocked stops', () => {
  const cappedAt = (cap, event) =>
    project({ env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: cap }, ...hooksOn(event, REFUSES) }).session();
  async function countBlocks(fire) {
    let blocks = 0;
    while (blocks < 10 && (await fire()).blocked) blocks++;
    return blocks;
  }

  test.each([
    ['2', 2],
    ['2.5', 2],
    ['-1', 10],
  ])('of %s in settings allows %i', async (cap, blocks) => {
    const session = await cappedAt(cap, 'Stop');
    expect(await countBlocks(() => session.fire('Stop', {}))).toBe(blocks);
  });

  test('begins again after a tool call, while stop_hook_active stays true', async () => {
    const session = await cappedAt('2', 'Stop');
    const active = [];
    session.on('Stop', ({ stop_hook_active }) => void active.push(stop_hook_active));
    const stopAndWork = async () => {
      const outcome = await session.fire('Stop', {});
      await session.fire('PreToolUse', bash('ls'));
      return outcome;
    };
    expect(await countBlocks(stopAndWork)).toBe(10);
    expect(active).toEqual([false, ...Array(9).fill(true)]);
  });

  test('holds for a teammate that goes idle', async () => {
    const session = await cappedAt('2', 'TeammateIdle');
    expect(await countBlocks(() => session.fire('TeammateIdle', { teammate_name: 'ann' }))).toBe(2);
  });
});

describe('the lines in CLAUDE_ENV_FILE', () => {
  const exportsField = (field) =>
    command(`echo "export $(grep -o '"${field}":"[a-z]*' | cut -d'"' -f4)=1" >> "$CLAUDE_ENV_FILE"`);
  const settings = {
    hooks: {
      ...hooksOn('SessionStart', exportsField('source')).hooks,
      ...hooksOn('FileChanged', exportsField('event')).hooks,
    },
  };
  const names = async (session) => Object.keys(await session.resolveEnv()).sort();

  test('add up, those about a folder end with it, and /clear starts afresh', async () => {
    const session = await project(settings, { 'project/sub/file': '' }).session();
    for (const source of ['startup', 'compact']) await session.fire('SessionStart', { source });
    for (const event of ['add', 'change']) await session.fire('FileChanged', { file_path: '/p/.env', event });
    expect(await names(session)).toEqual(['add', 'change', 'compact', 'startup']);
    await session.setCwd('sub');
    expect(await names(session)).toEqual(['compact', 'startup']);
    await session.fire('SessionStart', { source: 'clear' });
    expect(await names(session)).toEqual(['clear']);
  });

  test("begin with those of the user's own file, which other hooks can see", async () => {
    const box = project(hooksOn('PreToolUse', command('cat "$CLAUDE_ENV_FILE"')), { 'mine.sh': 'export MINE=1' });
    const session = await box.session({ env: { CLAUDE_ENV_FILE: box.path('mine.sh') } });
    expect(await session.resolveEnv()).toEqual({ MINE: '1' });
    expect((await session.fire('PreToolUse', bash('ls'))).hooks[0].stdout).toBe('export MINE=1');
  });
});

test('what an asyncRewake hook says on exit 0 reaches nobody, and that is reported', async () => {
  const hook = prints(own('PostToolUse', { additionalContext: 'Done.' }), { asyncRewake: true });
  const session = await project(hooksOn('PostToolUse', hook)).session();
  await session.fire('PostToolUse', bash('ls'));
  const [result] = await session.drainBackground();
  expect([result.toModel, result.wake, rules(result)]).toEqual([[], false, ['context-ignored']]);
});

const CONTEXT = own('PostToolUse', { additionalContext: 'Done.' });

test.each([
  ['one line among others', ['Starting', CONTEXT, 'Bye'], ['Done.']],
  ['the first of two', [CONTEXT, { systemMessage: 'Again.' }], ['Done.']],
  ['beside a mistyped field', [{ ...CONTEXT, systemMessage: 3 }], ['Done.']],
  ['behind a JSON log line', [{ level: 3 }, CONTEXT], []],
])('a background reply that is %s', async (_, lines, expected) => {
  const echoes = lines.map((line) => `echo '${typeof line === 'string' ? line : JSON.stringify(line)}'`);
  const session = await project(hooksOn('PostToolUse', command(echoes.join('; '), { async: true }))).session();
  await session.fire('PostToolUse', bash('ls'));
  const [result] = await session.drainBackground();
  expect(result.toModel.map(({ text }) => text)).toEqual(expected);
  expect(rules(result)).toContain(lines.length > 1 ? 'stdout-ignored' : 'invalid-output');
});
