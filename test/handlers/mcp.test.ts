import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { fillInput } from '../../src/handlers/mcp-tool.js';
import { bash, hooksOn, project, rules, sandbox, texts } from '../support/sandbox.js';

const SERVER = fileURLToPath(new URL('fixtures/mcp-server.mjs', import.meta.url));
const client = new Client({ name: 'test', version: '1.0.0' });
beforeAll(() => client.connect(new StdioClientTransport({ command: process.execPath, args: [SERVER] })));
afterAll(() => client.close());

const mcp = (tool, more = {}) => ({ type: 'mcp_tool', server: 'scan', tool, ...more });
const open = (handler, mcpClients = { scan: client }, event = 'PreToolUse') =>
  project(hooksOn(event, handler)).session({ mcpClients });
const fire = async (handler, mcpClients) => (await open(handler, mcpClients)).fire('PreToolUse', bash('rm x'));

it("reads the tool's text as stdout", async () => {
  const outcome = await fire(mcp('deny', { input: { command: '${tool_input.command}' } }));
  expect(outcome).toMatchObject({ permission: 'deny', toModel: [{ text: 'not rm x' }] });

  const session = await open(mcp('say', { input: { text: 'on ${source}' } }), undefined, 'SessionStart');
  expect(texts((await session.fire('SessionStart', { source: 'clear' })).toModel)).toEqual(['on clear']);
});

it('fills strings at any depth, and reports a field that the event lacks', async () => {
  const input = { list: [{ all: '${tool_input}' }, 5, null], gone: '<${tool_input.constructor}>' };
  const outcome = await fire(mcp('echo', { input }));
  expect(JSON.parse(outcome.toUser[0].text)).toEqual({ list: [{ all: '{"command":"rm x"}' }, 5, null], gone: '<>' });
  expect(rules(outcome)).toEqual(['missing-field']);
});

it("leaves the event's own text as it is", () => {
  const text = fc.array(fc.oneof(fc.string(), fc.constantFrom('${b}', '$&', '$1'))).map((parts) => parts.join(''));
  fc.assert(fc.property(text, (a) => fillInput({ x: '${a}' }, { a, b: 'other' }, []).x === a));
});

it.each([
  ['isError', mcp('fail'), 'mcp-error', 'the scanner is down'],
  ['an unknown tool', mcp('absent'), 'mcp-error', 'absent'],
  ['an unknown server', mcp('echo', { server: 'constructor' }), 'mcp-not-connected', '"constructor"'],
])('fails on %s, and blocks only when it fails closed', async (_, handler, rule, words) => {
  const outcome = await fire(handler);
  expect(outcome).toMatchObject({ blocked: false, diagnostics: [{ rule, message: expect.stringContaining(words) }] });
  expect((await fire({ ...handler, onFailure: 'block' })).blocked).toBe(true);
});

it.each([
  ['SessionStart', { source: 'startup' }, 0],
  ['SessionStart', { source: 'resume' }, 0],
  ['SessionStart', { source: 'fork' }, 0],
  ['SessionStart', { source: 'compact' }, 1],
  ['Setup', { trigger: 'init' }, 0],
  ['SessionEnd', { reason: 'other' }, 0],
  ['SessionEnd', { reason: 'resume' }, 0],
  ['SessionEnd', { reason: 'clear' }, 1],
])('on %s %j makes %i calls, and says why if none', async (event, input, count) => {
  const callTool = vi.fn(async () => ({ content: [] }));
  const outcome = await (await open(mcp('any'), { scan: { callTool } }, event)).fire(event, input);
  expect([callTool.mock.calls.length, rules(outcome)]).toEqual([count, count ? [] : ['mcp-not-connected']]);
});

it("keeps the server's words from the model when it fails closed, and gives them in a diagnostic", async () => {
  const outcome = await fire(mcp('fail', { onFailure: 'block' }));
  expect(texts(outcome.toModel)).toEqual(['PreToolUse hook got an error from its tool']);
  expect(JSON.stringify(outcome.diagnostics)).toContain('the scanner is down');
});

it('fails on a client that is not connected', async () => {
  const outcome = await fire(mcp('echo'), { scan: new Client({ name: 'test', version: '1.0.0' }) });
  expect(rules(outcome)).toEqual(['mcp-error']);
});

it('reports content that is not text', async () => {
  const outcome = await fire(mcp('picture'));
  expect(rules(outcome)).toContain('content-ignored');
  expect(outcome.hooks[0].stdout).toContain('[image]');
});

it('keeps 16 MB of a result', async () => {
  const callTool = async () => ({ content: [{ type: 'text', text: '{}'.padEnd(17 * 2 ** 20) }] });
  const outcome = await fire(mcp('large'), { scan: { callTool } });
  expect([rules(outcome), outcome.hooks[0].stdout.length]).toEqual([['output-truncated'], 16 * 2 ** 20]);
});

it('finds the client through a function', async () => {
  const outcome = await fire(mcp('deny'), async (server) => (server === 'scan' ? client : undefined));
  expect(outcome.blocked).toBe(true);
});

it('cancels the call on the server when the session closes', async () => {
  const box = sandbox({ marker: '' });
  const session = await open(mcp('hang', { input: { marker: box.path('marker') } }));
  const fired = session.fire('PreToolUse', bash('ls'));
  await expect.poll(() => box.read('marker'), { timeout: 20_000 }).toBe('started');
  await session.close();
  expect((await fired).hooks).toMatchObject([{ status: 'cancelled' }]);
  await expect.poll(() => box.read('marker'), { timeout: 20_000 }).toBe('cancelled');
});
