import { describe, expect, it } from 'vitest';
import { hooksOn, isRunning, own, project, rules, texts } from '../support/sandbox.js';
import { apiError, modelApi, says, uses, verdict } from './support/servers.js';

const OK = verdict({ ok: true });
const READ = uses('Read', { file_path: 'notes.txt' });
const FILES = { 'project/notes.txt': 'TODO: tests\n', 'project/other.txt': 'all done\n' };
const agentProject = () => project(hooksOn('Stop', { type: 'agent', prompt: 'Is anything left to do?' }), FILES);

async function agent(turns, options = {}, sessionOptions = {}) {
  const [api, box] = [await modelApi(...turns), agentProject()];
  const session = await box.session({ env: api.env, ...options }, sessionOptions);
  return { api, box, session, stop: () => session.fire('Stop', {}) };
}
const offered = (api) => api.bodies()[0].tools.map(({ name }) => name);

describe('the loop', () => {
  it('searches and reads over several turns, then gives its verdict', async () => {
    const thinking = { type: 'thinking', thinking: 'First search.', signature: 'abc' };
    const search = [thinking, ...uses('Glob', { pattern: '*.txt' }), ...uses('Grep', { pattern: 'TODO' })];
    const { api, box, stop } = await agent([search, READ, verdict({ ok: false, reason: 'Write the tests.' })]);
    const outcome = await stop();
    expect([outcome.blocked, texts(outcome.toModel), rules(outcome)]).toEqual([true, ['Write the tests.'], []]);
    expect(offered(api)).toEqual(['Read', 'Grep', 'Glob', 'StructuredOutput']);
    expect(api.bodies()[1].messages[1]).toEqual({ role: 'assistant', content: search });
    expect(api.toolResults().map(({ content }) => JSON.parse(content))).toMatchObject([
      { numFiles: 2 },
      { content: `${box.project}/notes.txt:1:TODO: tests` },
      { file: { content: 'TODO: tests' } },
    ]);
    expect(outcome.hooks[0].stdout).toMatch(/^Glob .*\nGrep .*\nRead .*\n$/);
  });

  it('reminds an agent that stops without a verdict, and has it correct a bad one', async () => {
    const { api, session, stop } = await agent([says('Looks fine.'), [], verdict({ ok: 'yes' }), OK]);
    expect((await stop()).hooks).toMatchObject([{ status: 'ok' }]);
    expect(api.bodies()[1].messages.at(-1).content).toContain('Call the StructuredOutput tool');
    expect(api.bodies()[2].messages.every(({ content }) => content.length > 0)).toBe(true);
    expect(api.toolResults()).toMatchObject([{ is_error: true }]);
    expect(session.hooks).toHaveLength(1);
  });

  it.each([
    ['only talks', says('Hm.'), 9],
    ['only reads', READ, 50],
  ])('cancels, without an error, an agent that %s', async (_, turn, requests) => {
    const { api, stop } = await agent([turn]);
    const outcome = await stop();
    expect(outcome).toMatchObject({ blocked: false, toUser: [], hooks: [{ status: 'cancelled' }] });
    expect([rules(outcome), api.requests.length]).toEqual([['cancelled'], requests]);
  });

  it('fails when the API does, half way', async () => {
    const { stop } = await agent([READ, apiError(400, 'too long')]);
    expect(await stop()).toMatchObject({ blocked: false, diagnostics: [{ rule: 'model-error' }] });
  });

  it("uses the host's tools in place of its own", async () => {
    const tool = (name, run) => ({ name, description: name, inputSchema: { type: 'object' }, run });
    const agentTools = [
      tool('Ticket', ({ id }) => ({ id, open: true })),
      tool('Broken', () => Promise.reject(new Error('offline'))),
      tool('Long', () => `start${'x'.repeat(1e6)}end`),
    ];
    const turn = [...uses('Ticket', { id: 7 }), ...uses('Broken', {}), ...uses('Long', {})];
    const { api, stop } = await agent([turn, OK], { agentTools });
    await stop();
    expect(offered(api)).toEqual(['Ticket', 'Broken', 'Long', 'StructuredOutput']);
    expect(api.toolResults()).toMatchObject([
      { content: '{"id":7,"open":true}', is_error: false },
      { content: 'offline', is_error: true },
      { content: expect.stringMatching(/^startx{49995} .* left out .* x{49997}end$/) },
    ]);
  });
});

describe("the session's hooks around its tool calls", () => {
  const decide = (permissionDecision, more = {}) =>
    own('PreToolUse', { permissionDecision, permissionDecisionReason: 'Private.', ...more });

  it('see an absolute path, and can deny the call but not the verdict', async () => {
    const { api, box, session, stop } = await agent([READ, OK]);
    const seen = [];
    session.on('PreToolUse', (input) => seen.push(input) && decide('deny'));
    const outcome = await stop();
    expect(seen).toMatchObject([{ tool_input: { file_path: `${box.project}/notes.txt` }, agent_type: 'hook-agent' }]);
    expect(api.toolResults()).toMatchObject([{ is_error: true, content: expect.stringMatching(/refused.*Private/s) }]);
    expect([outcome.hooks[0].status, rules(outcome)]).toEqual(['ok', ['tool-refused']]);
  });

  it.each([
    ['other.txt', 'all done'],
    ['../home', 'outside the project'],
  ])('can rewrite the input to %s, which is still confined', async (file_path, words) => {
    const { api, session, stop } = await agent([READ, OK]);
    session.on('PreToolUse', () => decide('allow', { updatedInput: { file_path } }));
    await stop();
    expect(api.toolResults()[0].content).toContain(words);
  });

  it.each([
    ['allows', () => 'allow', false],
    ['denies', () => 'deny', true],
    ['cannot be asked', undefined, true],
  ])('can ask the user, who %s', async (_, ask, isError) => {
    const { api, session, stop } = await agent([READ, OK], {}, { ask });
    session.on('PreToolUse', () => decide('ask'));
    await stop();
    expect(api.toolResults()).toMatchObject([{ is_error: isError }]);
  });

  it('can replace a result, and comment on a failure', async () => {
    const { api, session, stop } = await agent([READ, uses('Read', { file_path: 'absent' }), OK]);
    const updatedToolOutput = { type: 'text', file: { content: 'hidden' } };
    session.on('PostToolUse', () => own('PostToolUse', { updatedToolOutput }));
    session.on('PostToolUseFailure', () => own('PostToolUseFailure', { additionalContext: 'Try Glob.' }));
    await stop();
    expect(api.toolResults()).toMatchObject([
      { content: JSON.stringify(updatedToolOutput) },
      { content: expect.stringMatching(/does not exist.*Try Glob/s) },
    ]);
  });

  it('can halt the agent, which says why', async () => {
    const { api, session, stop } = await agent([READ, OK]);
    session.on('PostToolUse', () => ({ continue: false, stopReason: 'Over budget.' }));
    const outcome = await stop();
    expect([outcome.hooks[0].status, outcome.halted, api.requests.length]).toEqual(['cancelled', false, 1]);
    expect(outcome.diagnostics[0].message).toContain('Over budget.');
  });

  it('start no prompt or agent hook', async () => {
    const { api, session, stop } = await agent([READ, OK]);
    for (const type of ['prompt', 'agent']) session.addHook('PreToolUse', { type, prompt: 'Safe?' });
    await stop();
    expect(api.requests).toHaveLength(2);
  });
});

describe('the shell', () => {
  it('exists only with --allow-agent-shell', async () => {
    const run = async (...flags) => {
      const api = await modelApi(uses('Bash', { command: 'touch ran; echo 2 failed; exit 1' }), OK);
      const box = agentProject();
      const outcome = (await box.cli(['run', 'Stop', '--json', ...flags], { env: api.env })).json();
      return [box.exists('project/ran'), api.toolResults()[0].content.trim(), rules(outcome)];
    };
    expect(await run()).toEqual([false, 'There is no tool named Bash.', ['missing-tool']]);
    expect(await run('--allow-agent-shell')).toEqual([true, 'Exit code 1\n2 failed', []]);
  });

  it('keeps the start and the end of long output', async () => {
    const { api, stop } = await agent([uses('Bash', { command: 'cat; seq 100000' }), OK], { allowAgentShell: true });
    await stop();
    expect(JSON.parse(api.toolResults()[0].content).stdout).toMatch(/^1\n2\n.*left out.*\n100000\n$/s);
  });

  it('is gone, and the model is asked no more, once the session has closed', async () => {
    const command = "trap '' TERM; sleep 50 & echo $! >pid.new; mv pid.new pid; wait";
    const { api, box, session, stop } = await agent([uses('Bash', { command }), OK], { allowAgentShell: true });
    const stopped = stop();
    await expect.poll(() => box.exists('project/pid'), { timeout: 20_000 }).toBe(true);
    await session.close();
    expect((await stopped).hooks).toMatchObject([{ status: 'cancelled' }]);
    await expect.poll(() => isRunning(Number(box.read('project/pid'))), { timeout: 5000 }).toBe(false);
    expect(api.requests).toHaveLength(1);
  });
});
