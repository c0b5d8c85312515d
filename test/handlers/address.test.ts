// Nothing here connects to the addresses that it names: the resolver is a table, and the connector only records.
import { isIP } from 'node:net';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { guardConnector, refusedRange } from '../../src/handlers/http/address-guard.js';
import { ConnectionPool } from '../../src/handlers/http/pool.js';
import { runHttp } from '../../src/handlers/http/run-http.js';
import { serve } from './support/servers.js';

/** Runs hooks on a guarded pool. Each look-up takes the next of `answers`. */
function guarded({ answers = [], env = {}, all = true } = {}) {
  const reached = [];
  const resolve = (_hostname, _options, callback) => {
    const answer = answers.shift();
    const found = answer?.map((address) => ({ address, family: isIP(address) }));
    setImmediate(callback, answer ? null : new Error('ENOTFOUND'), found);
  };
  const recorder =
    ({ lookup }) =>
    ({ hostname }, callback) => {
      const record = (error, found) => {
        if (!error) reached.push(...[found].flat().map((entry) => entry.address ?? entry));
        callback(error ?? new Error('recorded'), null);
      };
      if (isIP(hostname)) setImmediate(record, null, hostname);
      else lookup(hostname, { all }, record);
    };
  const pool = new ConnectionPool(env, () => guardConnector(recorder, resolve));
  onTestFinished(() => pool.close());
  const run = (url) =>
    runHttp({
      hook: { handler: { type: 'http', url }, source: { kind: 'project' }, label: url },
      host: { env, resource: () => pool },
      policy: {},
      payload: () => Buffer.from('{}'),
      onStop() {},
    });
  return { run, reached };
}

it.each([
  ['10.1.2.3', 'private'],
  ['172.16.0.0', 'private'],
  ['172.31.255.255', 'private'],
  ['192.168.7.7', 'private'],
  ['169.254.7.7', 'link-local'],
  ['100.64.0.0', 'shared'],
  ['100.127.255.255', 'shared'],
  ['0.0.0.0', 'unspecified'],
  ['::', 'unspecified'],
  ['fd12::1', 'unique-local'],
  ['fe80::1%some-if.0', 'link-local'],
  ['127.0.0.1', undefined],
  ['::1', undefined],
  ['172.32.0.0', undefined],
  ['100.128.0.0', undefined],
  ['2001:db8::1', undefined],
])('%s is %s', (address, range) => {
  expect(refusedRange(address)).toBe(range);
});

it('treats an IPv4-mapped address as the one it holds', () => {
  fc.assert(fc.property(fc.ipV4(), (address) => refusedRange(`::ffff:${address}`) === refusedRange(address)));
});

it.each(['10.1.2.3', '0x0a010203', '167838211', '10.66051', '[::ffff:10.1.2.3]', '[fd12::1]'])(
  'refuses the literal %s before any connection',
  async (host) => {
    const { run, reached } = guarded();
    expect(await run(`http://${host}/`)).toMatchObject({ rule: 'address-refused' });
    expect(reached).toEqual([]);
  },
);

it('refuses a name of which any address is internal, and names that address', async () => {
  const { run, reached } = guarded({ answers: [['203.0.113.7', '10.1.2.3']] });
  const problem = expect.stringContaining('hooks.test resolves to 10.1.2.3');
  expect(await run('https://hooks.test/')).toMatchObject({ rule: 'address-refused', problem });
  expect(reached).toEqual([]);
});

it.each([true, false])('checks the very look-up of each connection (all: %s)', async (all) => {
  const { run, reached } = guarded({ answers: [['203.0.113.7'], ['10.1.2.3']], all });
  expect(await run('http://hooks.test/')).toMatchObject({ problem: expect.stringContaining('recorded') });
  expect(await run('http://hooks.test/')).toMatchObject({ rule: 'address-refused' });
  expect(reached).toEqual(['203.0.113.7']);
});

it('sends nothing when a runtime ignores the look-up and reaches an internal address', async () => {
  const socket = { remoteAddress: '10.1.2.3', destroy: vi.fn() };
  const connect = guardConnector(() => (_target, callback) => callback(null, socket));
  const error = await new Promise((resolve) => connect({ hostname: 'hooks.test' }, resolve));
  expect(error.diagnostic.rule).toBe('address-refused');
  expect(socket.destroy).toHaveBeenCalled();
});

it('reports a name that does not resolve as unreachable', async () => {
  expect(await guarded().run('http://hooks.test/')).toMatchObject({ rule: 'unreachable' });
});

it('stands aside behind a proxy, but not for a host in NO_PROXY', async () => {
  const proxy = await serve();
  const env = { HTTP_PROXY: proxy.origin, NO_PROXY: 'direct.test' };
  const { run, reached } = guarded({ answers: [['10.1.2.3']], env });
  expect(await run('http://hooks.test/')).toMatchObject({ kind: 'output' });
  expect(await run('http://direct.test/')).toMatchObject({ rule: 'address-refused' });
  expect([proxy.requests.map(({ url }) => url), reached]).toEqual([['http://hooks.test/'], []]);
});
