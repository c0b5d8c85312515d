import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { openTranscript } from '../../src/index.js';
import { attachTracer, readTrace } from '../../src/trace/index.js';
import { sandbox } from '../support/sandbox.js';
import { outline } from '../trace/support.js';
import { HOSTS, openSession, user, writes } from './hosts.js';

const REVIEWER = `---
name: reviewer
description: Reviews.
hooks:
  PreToolUse:
    - hooks: [{ type: command, command: "echo 'Reviewers only read.' >&2; exit 2" }]
---
`;

const described = (events) => events.map(({ hook_event_name, agent_id }) => hook_event_name + (agent_id ? '*' : ''));

describe.each(Object.keys(HOSTS))('%s', (name) => {
  it("runs a subagent's own guards, inside it alone", async () => {
    const { session, events } = await openSession({}, sandbox({ 'project/.claude/agents/reviewer.md': REVIEWER }));
    const write = vi.fn(() => 'written');
    let inner = {};
    const outer = HOSTS[name](session, [writes('a'), 'done'], async () => {
      inner = HOSTS[name](await session.subagent({ id: 'r1', type: 'reviewer' }), [writes('b'), 'Looks fine.'], write);
      return (await inner.send([user('Review it.')])).ended;
    });
    await outer.say('go');
    expect(write).not.toHaveBeenCalled();
    expect([inner.heard[1], outer.heard[1]]).toEqual([
      ['Review it.', 'Reviewers only read.'],
      ['go', 'done'],
    ]);
    expect(events.filter(({ agent_id }) => agent_id === 'r1')).toMatchObject([
      { hook_event_name: 'SubagentStart', agent_type: 'reviewer' },
      { hook_event_name: 'PreToolUse' },
      { hook_event_name: 'PostToolBatch' },
      { hook_event_name: 'SubagentStop', last_assistant_message: 'Looks fine.' },
    ]);
  });

  it('makes a subagent of a nested call on the very same function', async () => {
    const { session, events, notices } = await openSession();
    let told = '';
    session.on('SubagentStop', ({ agent_transcript_path }) => {
      told = fs.readFileSync(agent_transcript_path, 'utf8');
    });
    const host = HOSTS[name](session, [writes('outer'), writes('inner'), 'found', 'done'], async ({ path }) =>
      path === 'outer' ? (await host.send([user('Look around.')])).ended : 'ok',
    );
    expect((await host.say('go')).ended).toBe('done');
    expect(described(events).join(' ')).toBe(
      'SessionStart UserPromptSubmit PreToolUse SubagentStart* PreToolUse* PostToolUse* PostToolBatch* SubagentStop* PostToolUse PostToolBatch Stop',
    );
    expect(told).toMatch(/Look around\..*found/s);
    expect(notices.filter(({ diagnostic }) => diagnostic?.severity !== 'info')).toEqual([]);
  });

  it("keeps a subagent's guards for a call that is nested in it", async () => {
    const guard = REVIEWER.replace("echo 'R", "grep -q inner || exit 0; echo 'R");
    const { session } = await openSession({}, sandbox({ 'project/.claude/agents/reviewer.md': guard }));
    const script = [writes('outer'), writes('inner'), 'found', 'done'];
    const host = HOSTS[name](await session.subagent({ type: 'reviewer' }), script, async ({ path }) =>
      path === 'outer' ? (await host.send([user('Look around.')])).ended : 'written',
    );
    await host.say('go');
    expect(host.heard[2]).toEqual(['Look around.', 'Reviewers only read.']);
  });

  it('runs no tool of a subagent that is ended under its turn', async () => {
    const { session } = await openSession({}, sandbox({ 'project/.claude/agents/reviewer.md': REVIEWER }));
    const [reviewer, write] = [await session.subagent({ type: 'reviewer' }), vi.fn(() => 'written')];
    const host = HOSTS[name](reviewer, [() => reviewer.end() && writes('a'), 'done'], write);
    const { ended } = await host.say('go').catch(() => ({ ended: 'aborted' }));
    expect([ended, write.mock.calls]).toEqual(['aborted', []]);
  });

  it('keeps parallel nested calls apart', async () => {
    const { session, events } = await openSession();
    const host = HOSTS[name](
      session,
      [writes('a', 'b'), 'one', 'two', 'done'],
      async ({ path }) => (await host.send([user(path)])).ended,
    );
    await host.say('go');
    const stopped = events.filter((input) => input.hook_event_name === 'SubagentStop');
    expect(new Set(stopped.map(({ agent_id }) => agent_id)).size).toBe(2);
  });

  it('takes a turn that a tool has only scheduled for a real one', async () => {
    const { session, prompts } = await openSession();
    let [release, later] = [];
    const host = HOSTS[name](session, [writes('a'), 'done', 'again'], () => {
      later = new Promise((resolve) => (release = resolve)).then(() => host.say('later'));
      return 'ok';
    });
    await host.say('go');
    release();
    await later;
    expect(prompts()).toEqual(['go', 'later']);
  });

  it.each(['with', 'without'])('is traced %s a transcript', async (kind) => {
    const box = sandbox();
    const transcript = kind === 'with' ? await openTranscript(box.path('t.jsonl')) : undefined;
    const { engine, session } = await openSession({ transcript }, box);
    attachTracer(engine, { dir: box.path('traces') });
    // The clock is moved, so that nothing waits.
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, advanceTimeDelta: 1 });
    const slowly = () => vi.setSystemTime(Date.now() + 800) && writes('outer');
    const host = HOSTS[name](session, [slowly, 'found', 'done'], async () => (await host.send([user('Look.')])).ended);
    await host.say('go').finally(vi.useRealTimers);

    const { spans, totals, diagnostics } = await readTrace(session.id, { dir: box.path('traces') });
    const kinds = spans.slice(1).map(({ depth, kind }) => `${depth} ${kind}`);
    expect(kinds).toEqual(['1 turn', '2 model', '2 tool', '3 subagent', '4 model', '2 model']);
    const [, , model, tool] = spans;
    expect(model.end - model.start).toBeGreaterThanOrEqual(799);
    expect(model.end).toBeLessThanOrEqual(tool.start);
    expect(model).toMatchObject({
      approximate: false,
      details: { provider: 'mock-provider' },
      tokens: { input: 3, cacheRead: 20, cacheWrite: 7, output: 2 },
    });
    expect([spans.every(({ status }) => status === 'ok'), totals.outputTokens, diagnostics]).toEqual([true, 6, []]);
  });

  it.each(['with', 'without'])('shows a split call and a compaction in a trace %s a transcript', async (kind) => {
    const box = sandbox();
    const transcript = kind === 'with' ? await openTranscript(box.path('t.jsonl')) : undefined;
    const calls = ({ path }) => path.split(' ').map((file_path) => ({ name: 'Write', input: { file_path } }));
    const { engine, session } = await openSession({ transcript, tools: { write_file: { calls } } }, box);
    attachTracer(engine, { dir: box.path('traces') });
    await HOSTS[name](session, [writes('a b'), 'done'], () => 'ok').say('go');
    await session.compact({ summarise: () => 'All is well.' });
    const trace = await readTrace(session.id, { dir: box.path('traces') });
    expect(outline(trace).filter((line) => !line.includes('model'))).toEqual([
      'Turn 1',
      '  Write',
      '  Write',
      'Compaction',
    ]);
    expect(trace.changes[0].files).toHaveLength(2);
  });
});
