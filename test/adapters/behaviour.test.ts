import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { openTranscript } from '../../src/index.js';
import { hooksOn, own, prints, project, sandbox } from '../support/sandbox.js';
import { HOSTS, openSession, writes } from './hosts.js';

const marked = (event, text) => `<hook event="${event}">\n${text}\n</hook>`;
const context = (event, additionalContext) => own(event, { additionalContext });

describe.each(Object.keys(HOSTS))('%s', (name) => {
  async function start(script, replies = {}, options = {}, box = sandbox()) {
    const opened = await openSession(options, box);
    for (const [event, reply] of Object.entries(replies))
      opened.session.on(event, typeof reply === 'function' ? reply : () => reply);
    const execute = vi.fn(async ({ path, text }) => `wrote ${text} to ${path}`);
    return { ...opened, ...HOSTS[name](opened.session, script, execute), execute };
  }

  it('fires the events of a conversation in order', async () => {
    const { say, session, fired, events, notices } = await start([writes('a'), 'done', 'again']);
    await say('one');
    await say('two');
    await session.end();
    expect(fired().join(' ')).toBe(
      'SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolBatch Stop UserPromptSubmit Stop SessionEnd',
    );
    expect(events[5]).toMatchObject({ last_assistant_message: 'done', stop_hook_active: false });
    expect(events[6].prompt).toBe('two');
    expect(notices).toEqual([]);
  });

  it('brings every kind of context to the model, and keeps it in the conversation', async () => {
    const events = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolBatch'];
    const replies = Object.fromEntries(events.map((event) => [event, context(event, 'note')]));
    const [onStart, onPrompt, before, after, onBatch] = events.map((event) => marked(event, 'note'));
    const { say, heard } = await start([writes('a'), 'done', 'again'], replies);
    await say('one');
    await say('two');
    const turn = ['one', `${onStart}\n\n${onPrompt}`, `wrote a to a\n\n${before}\n\n${after}`, onBatch];
    expect(heard).toEqual([turn.slice(0, 2), turn, [...turn, 'two', onPrompt]]);
  });

  it('blocks one call of a batch and rewrites another', async () => {
    const PreToolUse = ({ tool_input }) =>
      tool_input.file_path.endsWith('/.env')
        ? own('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'protected' })
        : own('PreToolUse', { updatedInput: { ...tool_input, content: 'b' } });
    const { say, heard, execute, events } = await start([writes('a', '.env'), 'done'], { PreToolUse });
    await say('go');
    expect(heard[1]).toEqual(['go', 'wrote b to a', 'protected']);
    expect(execute).toHaveBeenCalledOnce();
    expect(events.at(-2).tool_calls.map((call) => call.tool_response)).toEqual(['wrote b to a', 'protected']);
  });

  it("holds a rewrite to the tool's schema", async () => {
    const PreToolUse = own('PreToolUse', { updatedInput: { content: 'b' } });
    const { say, heard, execute } = await start([writes('a'), 'done'], { PreToolUse });
    await say('go');
    expect(execute).not.toHaveBeenCalled();
    expect(heard[1][1]).toContain('path');
  });

  it("gives a rewrite the schema's defaults, and transforms no field twice", async () => {
    const { session } = await openSession();
    session.on('PreToolUse', ({ tool_input: { file_path } }) => own('PreToolUse', { updatedInput: { file_path } }));
    const execute = vi.fn(() => 'ok');
    const inputSchema = z.object({
      path: z.string().overwrite((path) => `${path}.txt`),
      text: z.string().default('empty'),
    });
    await HOSTS[name](session, [writes('a'), 'done'], execute, inputSchema).say('go');
    expect(execute.mock.calls[0][0]).toEqual({ path: 'a.txt', text: 'empty' });
  });

  it('asks for one approval at a time', async () => {
    const [log, allAsked] = [[], vi.fn()];
    async function approve({ id }) {
      log.push(`ask ${id}`);
      await vi.waitUntil(() => allAsked.mock.calls.length === 2);
      await new Promise(setImmediate);
      return log.push(`answer ${id}`) > 0;
    }
    const { say } = await start(
      [writes('a', 'b'), 'done'],
      { PermissionRequest: allAsked },
      { rules: () => 'ask', approve },
    );
    await say('go');
    expect(log.map((entry) => entry.split(' ')[0])).toEqual(['ask', 'answer', 'ask', 'answer']);
  });

  it.each([
    ['done', {}],
    ['blocked', { UserPromptSubmit: { decision: 'block', reason: 'no' } }],
    ['halted', { PostToolUse: { continue: false } }],
    ['deferred', { PreToolUse: own('PreToolUse', { permissionDecision: 'defer' }) }],
  ])('says that a turn has ended as %s', async (ended, replies) => {
    expect(await (await start([writes('a'), 'done'], replies)).say('go')).toMatchObject({ ended });
  });

  it.each(['say', 'send'])("keeps SessionStart's context when the first call of the model fails (%s)", async (how) => {
    const host = await start([new Error('down'), 'done'], { SessionStart: context('SessionStart', 'rules') });
    const prompt = how === 'say' ? 'go' : [{ role: 'user', content: 'go' }];
    await expect(host[how](prompt)).rejects.toThrow('down');
    await host[how](prompt);
    expect(host.heard[1].filter((text) => text.includes('rules'))).toHaveLength(1);
  });

  it('has the reply in the transcript before its tools run', async () => {
    let last = {};
    const PreToolUse = ({ transcript_path }) => {
      last = JSON.parse(fs.readFileSync(transcript_path, 'utf8').trimEnd().split('\n').at(-1));
    };
    await (await start([writes('a'), 'done'], { PreToolUse })).say('go');
    expect(last.message.content).toMatchObject([
      { type: 'tool_use', id: 't1-0', name: 'Write', input: { content: 'a' } },
    ]);
  });

  it.each([
    ['an ask with nobody to ask', 'ask', {}, 0],
    ['an ask that the user grants', 'ask', { approve: () => true }, 1],
    ['an allow against a deny rule', 'allow', { rules: () => 'deny' }, 0],
  ])('decides %s', async (_, permissionDecision, options, runs) => {
    const PreToolUse = own('PreToolUse', { permissionDecision });
    const { say, execute } = await start([writes('a'), 'done'], { PreToolUse }, options);
    await say('go');
    expect(execute).toHaveBeenCalledTimes(runs);
  });

  it("gives the model a hook's output in place of the tool's", async () => {
    const PostToolUse = own('PostToolUse', { updatedToolOutput: '[removed]' });
    const { say, heard } = await start([writes('a'), 'done'], { PostToolUse });
    await say('go');
    expect(heard[1]).toEqual(['go', '[removed]']);
  });

  it("tells the model of a tool's failure, with what hooks add", async () => {
    const PostToolUseFailure = context('PostToolUseFailure', 'hint');
    const { say, heard, execute } = await start([writes('a'), 'done'], { PostToolUseFailure });
    execute.mockRejectedValue(new Error('disk full'));
    await say('go');
    expect(heard[1][1]).toBe(`disk full\n\n${marked('PostToolUseFailure', 'hint')}`);
  });

  it.each([
    ['PreToolUse', { continue: false, stopReason: 'why' }, 1],
    ['PostToolUse', { continue: false, stopReason: 'why' }, 1],
    ['PostToolBatch', { decision: 'block', reason: 'why' }, 1],
    ['PreToolUse', own('PreToolUse', { permissionDecision: 'defer', permissionDecisionReason: 'why' }), 0],
  ])('ends the turn without Stop when %s says %j, and can begin another', async (event, reply, runs) => {
    const { say, heard, execute, fired, notices } = await start([writes('a'), 'next'], { [event]: reply });
    await say('go');
    expect(execute).toHaveBeenCalledTimes(runs);
    expect(heard).toHaveLength(1);
    expect(fired()).not.toContain('Stop');
    expect(notices[0].text).toBe('why');
    await say('more');
    expect(heard[1]).toEqual(['go', expect.any(String), 'more']);
  });

  it('keeps a refused prompt from the model, now and later', async () => {
    const UserPromptSubmit = ({ prompt }) => (prompt === 'secret' ? { decision: 'block', reason: 'no' } : {});
    const { say, heard, fired, notices } = await start(['first', 'second'], { UserPromptSubmit });
    for (const prompt of ['one', 'secret', 'two']) await say(prompt);
    expect(heard).toEqual([['one'], ['one', 'two']]);
    expect(fired().filter((event) => event === 'Stop')).toHaveLength(2);
    expect(notices).toMatchObject([{ text: 'no' }]);
  });

  it('keeps working until the Stop hook is content', async () => {
    const Stop = ({ stop_hook_active }) => (stop_hook_active ? {} : { decision: 'block', reason: 'write it' });
    const { say, heard, fired } = await start(['done', writes('a'), 'really done'], { Stop });
    await say('go');
    expect(heard.at(-1)).toEqual(['go', marked('Stop', 'write it'), 'wrote a to a']);
    expect(fired().slice(2)).toEqual(['Stop', 'PreToolUse', 'PostToolUse', 'PostToolBatch', 'Stop']);
  });

  it('outlasts a Stop hook that is never content', async () => {
    const Stop = { decision: 'block', reason: 'again' };
    const { say, heard, reported } = await start(Array(9).fill('done'), { Stop });
    await say('go');
    expect(heard).toHaveLength(9);
    expect(reported()).toEqual(['stop-cap']);
  });

  it("brings a background hook's context with the next turn", async () => {
    const box = project(hooksOn('Stop', prints(context('Stop', 'lint failed'), { async: true })));
    const { say, heard, session } = await start(['done', 'fixed'], {}, {}, box);
    const finished = new Promise((resolve) => session.onHookEvent(({ type }) => type === 'response' && resolve()));
    await say('one');
    await finished;
    await say('two');
    expect(heard[1]).toEqual(['one', 'two', marked('Stop', 'lint failed')]);
  });

  it('fires StopFailure, not Stop, when the model fails', async () => {
    const { say, events, fired } = await start([writes('a'), Object.assign(new Error('slow down'), { status: 429 })]);
    await expect(say('go')).rejects.toThrow('slow down');
    expect(events.at(-1)).toMatchObject({ hook_event_name: 'StopFailure', error: 'rate_limit' });
    expect(fired()).not.toContain('Stop');
  });

  it('runs no tool after an abort', async () => {
    const controller = new AbortController();
    const PreToolUse = () => controller.abort();
    const { say, execute, heard, fired } = await start([writes('a'), 'done'], { PreToolUse });
    await expect(say('go', controller.signal)).rejects.toThrow();
    await expect.poll(fired, { timeout: 20_000 }).toContain('Interrupt');
    expect(execute).not.toHaveBeenCalled();
    expect(heard).toHaveLength(1);
  });

  it('has the turn in the transcript before Stop', async () => {
    const box = sandbox();
    let lines = [];
    const Stop = ({ transcript_path }) => {
      lines = fs.readFileSync(transcript_path, 'utf8').trimEnd().split('\n').map(JSON.parse);
    };
    const transcript = await openTranscript(box.path('t.jsonl'));
    await (await start([writes('a'), 'done'], { Stop }, { transcript }, box)).say('go');
    expect(lines.map(({ message }) => message.content)).toMatchObject([
      'go',
      [{ type: 'tool_use', id: 't1-0', name: 'Write' }],
      [{ type: 'tool_result', tool_use_id: 't1-0', content: 'wrote a to a' }],
      [{ type: 'text', text: 'done' }],
    ]);
  });
});
