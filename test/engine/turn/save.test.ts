import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { context, halt } from '../../../src/sdk/index.js';
import { withPackage } from '../../support/docs.js';
import { command, hooksOn, project, sandbox } from '../../support/sandbox.js';
import { call, openHost } from './host.js';

const LS = call('Bash', { command: 'ls' });
const stored = (session) => JSON.parse(JSON.stringify(session.save()));
const SKILL = `---
description: Careful
hooks:
  PreToolUse:
    - hooks: [{ type: command, if: "Bash(rm *)", command: "echo Careful. >&2; exit 2" }]
    - hooks: [{ type: command, once: true, command: "echo ran >> once" }]
---`;
const FILES = {
  'project/.claude/skills/careful/SKILL.md': SKILL,
  'project/.claude/settings.json': {
    hooks: {
      SessionStart: [
        { hooks: [command('echo export MODE=test >> "$CLAUDE_ENV_FILE"; echo Welcome.; echo start >> starts')] },
      ],
      Stop: [{ hooks: [command('echo Go on. >&2; exit 2')] }],
    },
    env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '2' },
  },
};

test('another process goes on with the context, env files, Stop count, skills and spent hooks', async () => {
  const box = withPackage(FILES);
  const { session } = await openHost(box, { id: 'one' });
  await session.start();
  await session.activateSkill('careful');
  await session.runTool(LS);
  await session.fire('Stop', {});
  box.write('project/saved.json', session.save());
  await session.close();

  box.write(
    'project/next.mjs',
    `import fs from 'node:fs';
    import { createEngine } from 'hookwright';
    const engine = await createEngine({ projectDir: '.', trusted: true });
    const session = engine.session({ restore: JSON.parse(fs.readFileSync('saved.json')) });
    const stops = [await session.fire('Stop', {}), await session.fire('Stop', {})].map(({ blocked }) => blocked);
    const { text } = await session.runTool({ name: 'Bash', input: { command: 'rm a' } });
    const { context } = await session.submitPrompt('Go.');
    console.log(JSON.stringify({ id: session.id, stops, text, context, env: await session.resolveEnv() }));`,
  );
  expect((await box.node(['next.mjs'])).json()).toEqual({
    id: 'one',
    stops: [true, false],
    text: 'Careful.',
    context: expect.stringContaining('Welcome.'),
    env: { MODE: 'test' },
  });
  expect([box.read('project/starts'), box.read('project/once')]).toEqual(['start\n', 'ran\n']);
});

test('a halt, and a once hook that the host adds again, are carried through two restores', async () => {
  const { session, open } = await openHost();
  const addHooks = (target) => target.on('PreToolUse', { once: true }, () => halt('Enough.'));
  addHooks(session);
  await session.runTool(LS);
  const restored = open({ restore: stored(open({ restore: stored(session) })) });
  addHooks(restored);
  expect((await restored.finishBatch([])).ended).toBe('halted');
  expect([(await restored.runTool(LS)).halted, (await restored.finishBatch([])).proceed]).toEqual([false, true]);
});

test('a subagent that had not ended goes on without a second start, with its guards and its transcript', async () => {
  const agentFile =
    '---\nname: reviewer\ndescription: a\nhooks:\n  PreToolUse: [{ hooks: [{ type: command, command: exit 2 }] }]\n---';
  const { session, open, fired } = await openHost(sandbox({ 'project/.claude/agents/reviewer.md': agentFile }));
  await (await session.subagent({ id: 'a1', type: 'reviewer' })).submitPrompt('Review.');
  const restored = open({ restore: stored(session) });
  const agent = await restored.subagent({ id: 'a1', type: 'reviewer' });
  restored.on('SubagentStop', ({ agent_transcript_path }) => context(fs.readFileSync(agent_transcript_path, 'utf8')));
  expect((await agent.runTool(LS)).status).toBe('denied');
  expect((await agent.finishTurn('Fine.')).context).toMatch(/Review\..*Fine\./s);
  expect(fired().filter((event) => event === 'SubagentStart')).toHaveLength(1);
});

test('a skill whose file is gone is reported', async () => {
  const box = sandbox(FILES);
  const { session, open, warnings } = await openHost(box);
  await session.activateSkill('careful');
  fs.rmSync(box.path('project/.claude/skills'), { recursive: true });
  await open({ restore: stored(session) }).runTool(LS);
  expect(warnings()).toEqual([expect.stringMatching(/"careful".*are lost/)]);
});

test.each([
  [(saved) => JSON.stringify(saved), 'parse it first'],
  [(saved) => ({ ...saved, version: 2 }), 'Upgrade'],
  [(saved) => ({ ...saved, conversation: { ...saved.conversation, isHalted: 'no' } }), 'conversation.isHalted'],
  [() => null, 'not a saved session'],
])('a value that is no saved session is refused: %#', async (damage, message) => {
  const { session, open } = await openHost();
  expect(() => open({ restore: damage(session.save()) })).toThrow(message);
});

test('version 1 of the format opens', async () => {
  const restore = JSON.parse(fs.readFileSync(new URL('saved-session-1.json', import.meta.url), 'utf8'));
  const session = (await openHost()).open({ restore, cwd: '.' });
  expect([session.id, session.envPrelude(), session.takeContext()]).toEqual(['one', 'export MODE=test\n', 'Welcome.']);
  expect((await session.finishBatch([])).ended).toBe('halted');
});

describe("when the first call of the model fails, the start's context", () => {
  async function afterFailure() {
    const { session } = await openHost(project(hooksOn('SessionStart', command('echo Welcome.'))));
    session.on('UserPromptSubmit', ({ prompt }) => context(`About ${prompt}`));
    const first = await session.submitPrompt('one');
    await session.failTurn(new Error('overloaded'));
    return { session, first };
  }

  test('comes again with the next prompt, and then no more', async () => {
    const { session } = await afterFailure();
    expect((await session.submitPrompt('two')).context.match(/Welcome|About \w+/g)).toEqual(['Welcome', 'About two']);
    session.recordReply({ content: 'Yes.' });
    await session.failTurn(new Error('overloaded'));
    expect((await session.submitPrompt('three')).context).not.toContain('Welcome');
  });

  test('does not come again to a host that has kept it', async () => {
    const { session, first } = await afterFailure();
    const messages = [{ role: 'user', content: first.context }];
    expect((await session.submitPrompt('two', { messages })).context).not.toContain('Welcome');
  });
});

test('what a background hook says is carried when the host has waited for it', async () => {
  const { session, open } = await openHost();
  const says = `sleep 0.1; echo '{"systemMessage": "It built."}'`;
  session.addHook('Stop', { type: 'command', command: says, async: true });
  await session.finishTurn('Done.');
  expect(await session.drainBackground({ collect: false })).toEqual([]);
  expect((await open({ restore: session.save() }).submitPrompt('Go.')).context).toContain('It built.');
});
