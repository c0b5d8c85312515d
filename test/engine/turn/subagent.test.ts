import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { openTranscript } from '../../../src/index.js';
import { block, context, instructions } from '../../../src/sdk/index.js';
import { command, hooksOn, project, sandbox } from '../../support/sandbox.js';
import { call, openHost } from './host.js';

const REVIEWER = `---
name: reviewer
description: Reviews
hooks:
  PreToolUse: [{ matcher: Bash, hooks: [{ type: command, command: "echo Read only. >&2; exit 2" }] }]
  Stop: [{ hooks: [{ type: command, command: "grep -q '\\"stop_hook_active\\":true' || { echo Look again. >&2; exit 2; }" }] }]
---`;
const withReviewer = () => sandbox({ 'project/.claude/agents/reviewer.md': REVIEWER });
const LS = call('sh', { command: 'ls' });
const tools = { sh: { name: 'Bash' } };
const linesOf = (file) => fs.readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);

describe('a subagent', () => {
  test('has its own events, ids, context and guards, and its parent has none of them', async () => {
    const { session, events } = await openHost(withReviewer(), { tools });
    session.on('SubagentStart', () => context('Be strict.'));
    await session.submitPrompt('Go.');
    const agent = await session.subagent({ id: 'a1', type: 'reviewer' });
    expect((await agent.submitPrompt('Review.')).context).toContain('Be strict.');
    const [inside, outside] = await Promise.all([agent.runTool(LS), session.runTool(LS)]);
    expect([inside.text, outside.text]).toEqual(['Read only.', 'ran']);
    await agent.finishBatch([inside]);
    expect(await agent.finishTurn('Fine.')).toMatchObject({
      proceed: true,
      context: expect.stringContaining('Look again.'),
    });
    expect((await agent.finishTurn('Really fine.')).ended).toBe('done');
    await agent.end();

    const own = events.filter(({ agent_id }) => agent_id === 'a1');
    expect(own.map(({ hook_event_name }) => hook_event_name)).toEqual([
      'SubagentStart',
      'PreToolUse',
      'PostToolBatch',
      'SubagentStop',
      'SubagentStop',
    ]);
    for (const input of own)
      expect(input).toMatchObject({ agent_type: 'reviewer', session_id: session.id, prompt_id: events[1].prompt_id });
    expect([session.hooks.length, (await session.finishTurn('Done.')).ended]).toEqual([1, 'done']);
  });

  test('keeps its guards when the host goes on with it after its stop', async () => {
    const { session, fired } = await openHost(withReviewer(), { tools });
    const agent = await session.subagent({ type: 'reviewer' });
    await agent.finishTurn('a');
    await agent.finishTurn('b');
    expect(session.hooks).toEqual([]);
    expect((await agent.runTool(LS)).status).toBe('denied');
    await agent.submitPrompt('More.');
    expect([fired().at(-1), (await agent.runTool(LS)).status]).toEqual(['SubagentStart', 'denied']);
  });

  test.each(['end', 'close'])(
    'runs no tool and takes no prompt after %s(), even one that was under way',
    async (end) => {
      const { session, warnings } = await openHost(withReviewer(), { tools });
      const agent = await session.subagent({ type: 'reviewer' });
      const underWay = agent.runTool(LS);
      await agent[end]();
      expect([(await underWay).status, (await agent.runTool(LS)).status]).toEqual(['aborted', 'aborted']);
      expect((await agent.submitPrompt('More.')).ended).toBe('aborted');
      await expect(agent.stream('Notification', { notification_type: 'a' }).next()).rejects.toThrow('has ended');
      expect([warnings()[0], session.save().subagents]).toEqual([expect.stringContaining('has ended'), {}]);
      expect((await session.runTool(LS)).status).toBe('ok');
    },
  );

  test('withdraws its question as it ends, and withholds an output that its hooks can no longer see', async () => {
    const { session } = await openHost();
    const asking = await session.subagent({ rules: () => 'ask', approve: () => new Promise(() => asking.end()) });
    const running = await session.subagent();
    const results = [await asking.runTool(LS), await running.runTool({ ...LS, execute: () => running.end() })];
    expect(results.map(({ status }) => status)).toEqual(['aborted', 'aborted']);
  });

  test('gives way to a later one with its id, which keeps its guards', async () => {
    const { session } = await openHost(withReviewer(), { tools });
    const earlier = await session.subagent({ id: 'a1', type: 'reviewer' });
    const later = await session.subagent({ id: 'a1', type: 'reviewer' });
    expect((await earlier.finishTurn('a')).ended).toBe('aborted');
    await earlier.end();
    expect((await later.runTool(LS)).status).toBe('denied');
  });

  test('of a project that is not on this machine is said to have no file', async () => {
    const remote = { projectDir: '/no/such/workspace', executor() {}, sources: { project: {} } };
    const { session, warnings } = await openHost(sandbox(), {}, remote);
    await session.subagent({ type: 'reviewer' });
    expect(warnings()).toEqual([expect.stringContaining('not on this machine')]);
  });

  test('stops with SubagentStop when its model fails, as in Claude Code', async () => {
    const { session, fired } = await openHost();
    await (await session.subagent()).failTurn(new Error('overloaded'));
    expect(fired()).toEqual(['SubagentStart', 'SubagentStop']);
  });

  test('needs no file, and a name that is near that of one is warned of', async () => {
    const { session, warnings } = await openHost(withReviewer());
    const types = [await session.subagent({ type: 'researcher' }), await session.subagent({ type: 'reveiwer' })];
    expect(types.map(({ agent }) => agent.type)).toEqual(['researcher', 'reveiwer']);
    expect(warnings()).toEqual([expect.stringContaining('Did you mean reviewer?')]);
  });

  test.each([true, false])('has a transcript of its own (the host keeps one: %s)', async (isKept) => {
    const box = sandbox();
    const transcript = isKept ? await openTranscript(box.path('main.jsonl')) : undefined;
    const { session } = await openHost(box, { transcript });
    let seen = [];
    session.on('SubagentStop', (input) => {
      seen = [input.transcript_path, input.agent_transcript_path].map(linesOf);
    });
    await session.submitPrompt('Go.');
    const agent = await session.subagent({ id: '../a1' });
    await agent.submitPrompt('Review.');
    agent.recordReply({ content: 'Fine.' });
    await agent.finishTurn('Fine.');
    expect(seen).toMatchObject([
      [{ isSidechain: false, message: { content: 'Go.' } }],
      [{ isSidechain: true, agentId: '../a1', message: { content: 'Review.' } }, { type: 'assistant' }],
    ]);
    expect(box.exists('main/subagents/agent-..%2Fa1.meta.json')).toBe(isKept);
  });
});

describe('compaction', () => {
  test("fires Claude Code's events, passes instructions on, and gives back what hooks want kept", async () => {
    const box = project(
      hooksOn('PostCompact', command('cp "$(sed \'s/.*"transcript_path":"\\([^"]*\\).*/\\1/\')" seen')),
    );
    const { session, events } = await openHost(box);
    session.on('PreCompact', () => instructions('Keep the plan.'));
    session.on('SessionStart', { matcher: 'compact' }, () => context('The branch is main.'));
    await session.submitPrompt('Go.');
    const summarise = vi.fn(() => 'So far.');
    expect(await session.compact({ trigger: 'manual', instructions: 'Be short.', summarise })).toMatchObject({
      proceed: true,
      summary: 'So far.',
      context: expect.stringContaining('The branch is main.'),
    });
    expect(summarise).toHaveBeenCalledWith('Be short.\n\nKeep the plan.');
    expect(events.slice(2)).toMatchObject([
      { hook_event_name: 'PreCompact', trigger: 'manual', custom_instructions: 'Be short.' },
      { hook_event_name: 'SessionStart', source: 'compact' },
      { hook_event_name: 'PostCompact', compact_summary: 'So far.' },
    ]);
    expect(linesOf(box.path('project/seen')).slice(1)).toMatchObject([
      { subtype: 'compact_boundary' },
      { isCompactSummary: true },
    ]);
  });

  test('refuses a trigger that no hook would match', async () => {
    const { session } = await openHost();
    await expect(session.compact({ trigger: 'Manual', summarise: () => '' })).rejects.toThrow('"auto" or "manual"');
  });

  test('does not summarise when a hook refuses', async () => {
    const { session, fired } = await openHost();
    session.on('PreCompact', () => block('Not now.'));
    const summarise = vi.fn();
    expect(await session.compact({ summarise })).toMatchObject({ proceed: false, ended: 'blocked' });
    expect([summarise.mock.calls, fired()]).toEqual([[], ['PreCompact']]);
  });
});
