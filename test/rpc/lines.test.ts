import fc from 'fast-check';
import { expect, test } from 'vitest';
import { METHODS } from '../../src/rpc/methods.js';
import { LINE_BYTES } from '../../src/rpc/wire/lines.js';
import { bash, command, hooksOn, project, sandbox } from '../support/sandbox.js';
import { connect, eventually, request } from './client.js';

const guarded = () => project(hooksOn('PreToolUse', command('echo No. >&2; exit 2')));
const RM = { event: 'PreToolUse', input: bash('rm -r build') };
const fire = (params) => request(1, 'session.fire', { session: 'a', ...params });
const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;

// biome-ignore format: a table
const BAD_LINES = [
  ['{"jsonrpc":', null, -32700, 'invalid-line'],
  [Buffer.from([0x22, 0xff, 0x22]), null, -32700, 'invalid-line'],
  ['null', null, -32600, 'invalid-message'],
  ['[]', null, -32600, 'invalid-message'],
  [`[${Array(1001).fill(1)}]`, null, -32600, 'invalid-message'],
  ['{"id":1,"method":"session.open"}', 1, -32600, 'invalid-message'],
  ['{"jsonrpc":"2.0","method":1}', null, -32600, 'invalid-message'],
  [request({}, 'session.open'), null, -32600, 'invalid-message'],
  [request(2 ** 60, 'session.open'), null, -32600, 'invalid-message'],
  [request(1, 'session.open', 'x'), 1, -32600, 'invalid-message'],
  [request(0, 'constructor'), 0, -32601, 'unknown-method'],
  [request(1, 'session.open', ['.']), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { id: 'a' }), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { trusted: 'false' }), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { trust: false }), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { trusted: null }), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { tools: { prototype: { name: 'Bash' } } }), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { executor: 'bwrap' }), 1, -32602, 'invalid-params'],
  [request(1, 'session.open', { projectDir: 'nowhere' }), 1, -32602, 'invalid-option'],
  [request(1, 'session.open', { restore: {} }), 1, -32602, 'invalid-option'],
  [fire({ ...RM, session: 'b' }), 1, -32602, 'unknown-session'],
  [fire({ event: 'PreToolUs' }), 1, -32602, 'unknown-event'],
  [fire({ event: 'PreToolUse', input: {} }), 1, -32602, 'invalid-input'],
  [fire({ event: 'Stop', input: { a: 'DEEP' } }).replace('"DEEP"', deep), 1, -32602, 'input-too-deep'],
  [Buffer.alloc(LINE_BYTES + 100_000, 'x'), null, -32600, 'line-too-long'],
];

test('each bad line gets its one error, and the session goes on', async () => {
  const client = connect(guarded());
  const session = await client.open({ id: 'a' });
  for (const [line, id, code, rule] of BAD_LINES) {
    client.messages.length = 0;
    client.write(line);
    const data = { rule, severity: 'error', message: expect.any(String), fix: expect.any(String) };
    await eventually(() => client.messages.length).toBeGreaterThan(0);
    expect((await session.call('fire', RM)).blocked).toBe(true);
    expect(client.messages.slice(0, -1), String(line.slice(0, 80))).toMatchObject([{ id, error: { code, data } }]);
  }
});

test('a BOM, CRLF, blank lines and a last line without its newline are fine', async () => {
  const stdin = `\uFEFF${request(1, 'session.open', { id: 'é' })}\r\n\r\n\n${request(null, 'session.takeContext', { session: 'é' })}`;
  const { code, stdout } = await sandbox().cli(['rpc'], { stdin });
  expect([code, ...stdout.trim().split('\n').map(JSON.parse)]).toMatchObject([
    0,
    { id: 1, result: { session: 'é' } },
    { id: null, result: '' },
  ]);
});

test('a batch is answered as a list, without its notifications', async () => {
  const client = connect(sandbox());
  client.write(`[${request(undefined, 'session.open', { id: 'a' })}]`);
  client.write(`[null,${request(1, 'session.takeContext', { session: 'a' })},${request(undefined, 'session.open')}]`);
  await eventually(() => client.messages).toMatchObject([
    [
      { id: null, error: { code: -32600 } },
      { id: 1, result: '' },
    ],
  ]);
});

test('an unknown param, a failed notification and a stray response each bring a notice', async () => {
  const client = connect(sandbox());
  client.write(request(undefined, 'session.fier'));
  client.write('{"jsonrpc":"2.0","id":"q9","result":true}');
  await eventually(() => client.messages).toHaveLength(2);
  expect(await client.send('session.open', { projectdir: '.', cwd: null })).toHaveProperty('result');
  expect(
    client
      .heard('session.notice')
      .map(({ diagnostic }) => diagnostic.fix)
      .sort(),
  ).toEqual([
    'Answer a question once, unless it is withdrawn.',
    'Did you mean "projectDir"?',
    'Did you mean session.fire?',
  ]);
});

test('the server stops reading from a client that does not read, and loses nothing', async () => {
  const client = connect(sandbox());
  const session = await client.open();
  const input = { text: 'x'.repeat(1024 * 1024) };
  client.child.stdout.pause();
  const responses = Array.from({ length: 40 }, () => session.send('beforeTool', { name: 'echo', input }));
  // Another server's whole life gives this one ample time to read on, if it would.
  await sandbox().cli(['rpc'], { stdin: request(1, 'session.open') });
  expect(client.child.stdin.writableLength).toBeGreaterThan(0);
  client.child.stdout.resume();
  expect((await Promise.all(responses)).filter(({ result }) => result.input.text === input.text)).toHaveLength(40);
});

// biome-ignore format: a table
const GOOD_PARAMS = {
  event: 'Stop', input: {}, name: 'Bash', prompt: 'Hello.', reply: { content: 'Hello.' }, results: [], folder: '.', agentId: 'a1',
  error: 'Oh.', handler: command('true'), pending: { name: 'a', input: {}, id: 't1', proceed: true, startedAt: 0, outcomes: [] },
};

test('no line harms the server or a session that it does not name', async () => {
  const client = connect(guarded(), { answers: { 'host.execute': () => ({}), 'host.summarise': () => ({}) } });
  const bystander = await client.open();
  // These are all relative paths and unknown programs, so whatever takes one for either stays in the sandbox.
  const word = fc.constantFrom('', 'x', '\0', '\ud800', '__proto__', 'Stop', 'PreToolUse', 'Bash', 'command', 'drain');
  const key = fc.constantFrom('type', 'name', 'input', 'content', 'hooks', 'split', 'proceed', '__proto__', 'a\0');
  const value = fc.oneof(
    word,
    fc.anything({ key, values: [word, fc.integer(), fc.boolean(), fc.constant(null)], maxDepth: 2 }),
  );
  // One param of a good request is spoilt, so that the damage gets past the checks of the others.
  const calls = Object.entries(METHODS).map(([method, { schema }]) => {
    const names = Object.keys(schema.entries);
    const good = Object.entries(GOOD_PARAMS).filter(([name]) => names.includes(name));
    const spoilt = fc.tuple(fc.constantFrom(...names), value);
    const arbitrary = spoilt.map((entry) => ({ method, params: Object.fromEntries([...good, entry]) }));
    return { arbitrary, weight: names.length };
  });
  const noise = fc.oneof(fc.uint8Array(), fc.json(), fc.string({ unit: 'binary' }));
  const property = fc.asyncProperty(noise, fc.oneof(...calls), async (line, { method, params }) => {
    client.write(line);
    const { session } = (await client.send('session.open', { sources: { project: false } })).result;
    const { error } = await client.send(method, { session, ...params });
    expect(error?.data.rule, error?.message).not.toBe('internal');
    await client.send('session.close', { session });
  });
  await fc.assert(property, { numRuns: 600 });
  expect((await bystander.call('fire', RM)).blocked).toBe(true);
  client.child.stdin.end();
  expect(await client.exited).toBe(0);
});
