import { spawnSync } from 'node:child_process';
import https from 'node:https';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bash, hooksOn, own, project, rules, sandbox, texts } from '../support/sandbox.js';
import { json, serve } from './support/servers.js';

const DENY = own('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'no' });
const http = (url, more = {}) => hooksOn('PreToolUse', { type: 'http', url, ...more });
const fire = async (settings, env = {}, files = {}) =>
  (await project(settings, files).session({ env })).fire('PreToolUse', bash('ls'));

describe('the exchange', () => {
  it('posts the event as JSON and reads the body as the reply', async () => {
    const { origin, requests } = await serve(json(DENY));
    const outcome = await fire(http(`${origin}/hook?team=a`));
    expect(outcome).toMatchObject({ permission: 'deny', toModel: [{ text: 'no' }], diagnostics: [] });
    expect(requests).toMatchObject([
      { method: 'POST', url: '/hook?team=a', headers: { 'content-type': 'application/json' } },
    ]);
    expect(JSON.parse(requests[0].body)).toMatchObject({ hook_event_name: 'PreToolUse', ...bash('ls') });
  });

  it('reaches loopback by name', async () => {
    const { port } = await serve(json(DENY));
    expect((await fire(http(`http://localhost:${port}/`))).permission).toBe('deny');
  });

  it('keeps multi-byte text whole, across chunks and behind a BOM', async () => {
    const text = '字🙂'.repeat(50_000);
    const { origin } = await serve((response, { body }) =>
      response.end(`\ufeff${JSON.stringify({ systemMessage: JSON.parse(body).tool_input.command })}\r\n`),
    );
    const session = await project(http(origin)).session();
    expect(texts((await session.fire('PreToolUse', bash(text))).toUser)).toEqual([text]);
  });

  it.each([
    ['http-status', json(DENY, 403)],
    ['http-redirect', json(DENY, 307, { location: '/moved' })],
    ['not-json', (response) => response.end('<html>')],
    ['unreachable', (response) => response.writeHead(200).write('{', () => response.destroy())],
  ])('fails with %s, and decides nothing', async (rule, respond) => {
    const { origin, requests } = await serve(respond);
    const outcome = await fire(http(origin));
    expect([rules(outcome), outcome.blocked, requests.length]).toEqual([[rule], false, 1]);
  });

  it('reads an unreachable URL as a failure, not a refusal, unless it fails closed', async () => {
    const { origin, stop } = await serve();
    await stop();
    const outcome = await fire(http(origin));
    expect(outcome).toMatchObject({ blocked: false, toModel: [], hooks: [{ status: 'failed' }] });
    expect(outcome.permission).toBeUndefined();
    expect(outcome.diagnostics).toMatchObject([
      { rule: 'unreachable', message: expect.stringContaining('ECONNREFUSED'), line: expect.any(Number) },
    ]);
    expect((await fire(http(origin, { onFailure: 'block' }))).permission).toBe('deny');
  });

  it.skipIf(spawnSync('openssl', ['version']).error)('speaks TLS, to a server that it trusts only', async () => {
    const box = sandbox();
    const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test';
    spawnSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], { cwd: box.root });
    const server = https.createServer({ key: box.read('key'), cert: box.read('cert') }, (_, out) => json(DENY)(out));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    box.write('project/.claude/settings.json', http(`https://127.0.0.1:${server.address().port}/`));
    const run = async (env) => (await box.cli(['run', '--json', '--bash', 'ls'], { env })).json();
    expect((await run({})).hooks[0].error).toMatch(/self.signed/);
    expect((await run({ NODE_EXTRA_CA_CERTS: box.path('cert') })).permission).toBe('deny');
  });

  it('refuses another scheme', async () => {
    const { port, requests } = await serve();
    expect([rules(await fire(http(`ftp://127.0.0.1:${port}/`))), requests]).toEqual([['invalid-url'], []]);
  });

  it('keeps 16 MB of a body and says so', async () => {
    const { origin } = await serve((response) => response.end(JSON.stringify(DENY).padEnd(17 * 2 ** 20)));
    const outcome = await fire(http(origin));
    expect([rules(outcome), outcome.hooks[0].stdout.length]).toEqual([['output-truncated'], 16 * 2 ** 20]);
  });
});

describe('connections', () => {
  it('are reused, and end with the session', async () => {
    const target = await serve();
    const session = await project(http(target.origin)).session();
    for (let count = 0; count < 10; count++) await session.fire('PreToolUse', bash('ls'));
    expect(target.requests).toHaveLength(10);
    // A request that follows its predecessor within one tick finds that connection still busy.
    expect(target.connections).toBeLessThanOrEqual(2);
    await session.close();
    await expect.poll(() => target.sockets.size, { timeout: 10_000 }).toBe(0);
  });

  it('serve hooks in parallel', async () => {
    const waiting = [];
    const { origin } = await serve((response) => {
      if (waiting.push(response) === 20) for (const held of waiting) held.end();
    });
    const session = await project(http(origin)).session();
    const outcomes = await Promise.all(Array.from({ length: 20 }, () => session.fire('PreToolUse', bash('ls'))));
    expect(outcomes.flatMap(rules)).toEqual([]);
  });

  it('are dropped when the event is aborted', async () => {
    const controller = new AbortController();
    let isDropped = false;
    const { origin } = await serve((response) => {
      response.on('close', () => {
        isDropped = true;
      });
      controller.abort();
    });
    const session = await project(http(origin)).session();
    expect((await session.fire('PreToolUse', bash('ls'), { signal: controller.signal })).aborted).toBe(true);
    await expect.poll(() => isDropped, { timeout: 10_000 }).toBe(true);
  });

  it('end with the session even in the middle of a handshake', async () => {
    const target = await serve();
    target.server.on('clientError', () => {});
    const session = await project(http(`https://127.0.0.1:${target.port}/`)).session();
    const fired = session.fire('PreToolUse', bash('ls'));
    await expect.poll(() => target.sockets.size, { timeout: 10_000 }).toBe(1);
    await session.close();
    expect((await fired).hooks).toMatchObject([{ status: 'cancelled' }]);
    await expect.poll(() => target.sockets.size, { timeout: 5000 }).toBe(0);
  });

  it('let the command line exit after a body that never ends', async () => {
    const { origin } = await serve((response) => response.writeHead(200).write('{'));
    const result = await project(http(origin, { timeout: 1 })).cli(['run', '--json', '--bash', 'ls']);
    expect([result.code, rules(result.json())]).toEqual([0, ['timeout']]);
  });
});

describe('headers', () => {
  it('expand the variables that are allowed, once, and report the rest', async () => {
    const { origin, requests } = await serve();
    const headers = { 'X-A': '${ONE}|$TWO|$THREE|$UNSET|$5', 'Content-Type': 'application/x-test' };
    const settings = {
      ...http(origin, { headers, allowedEnvVars: ['ONE', 'THREE', 'UNSET'] }),
      httpHookAllowedEnvVars: ['ONE', 'TWO', 'UNSET'],
    };
    const outcome = await fire(settings, { ONE: '$TWO\r\n$&', TWO: 'two', THREE: 'three' });
    expect(requests[0].headers).toMatchObject({ 'x-a': '$TWO$&||||$5', 'content-type': 'application/x-test' });
    expect(rules(outcome)).toEqual(['variable-not-allowed', 'variable-not-allowed', 'variable-not-set']);
  });

  it("carry the URL's credentials", async () => {
    const { port, requests } = await serve();
    await fire(http(`http://me:p%40ss@127.0.0.1:${port}/`));
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });

  it.each([
    ['http-status', 'SECRET', {}],
    ['invalid-request', 'SECRET字', {}],
    ['url-not-allowed', 'SECRET', { allowedHttpHookUrls: [] }],
  ])('stay out of the outcome on %s, as credentials and the query do', async (rule, TOKEN, policy) => {
    const { port } = await serve((response, request) => json(request, 500)(response));
    const hook = { headers: { 'X-Token': '$TOKEN' }, allowedEnvVars: ['TOKEN'] };
    const outcome = await fire(
      { ...http(`http://me:SECRET@127.0.0.1:${port}/?key=SECRET`, hook), ...policy },
      { TOKEN },
    );
    expect(rules(outcome)).toEqual([rule]);
    expect(JSON.stringify(outcome)).not.toContain('SECRET');
  });
});

it('binds a managed hook by the managed allowlist alone', async () => {
  const { origin, requests } = await serve();
  const withManaged = (settings) => ({ 'managed/managed-settings.json': { ...http(origin), ...settings } });
  expect(rules(await fire({ allowedHttpHookUrls: [] }, {}, withManaged({})))).toEqual([]);
  const outcome = await fire({ allowedHttpHookUrls: ['*'] }, {}, withManaged({ allowedHttpHookUrls: [] }));
  expect([rules(outcome), requests.length]).toEqual([['url-not-allowed'], 1]);
});

describe('proxies', () => {
  it.each(['HTTP_PROXY', 'http_proxy'])("come from %s in the host's environment", async (name) => {
    const [target, proxy] = [await serve(), await serve(json(DENY))];
    const outcome = await fire(http(`${target.origin}/hook`), { [name]: `me:pass@127.0.0.1:${proxy.port}` });
    expect([outcome.permission, target.requests]).toEqual(['deny', []]);
    expect(proxy.requests).toMatchObject([
      { url: `${target.origin}/hook`, headers: { 'proxy-authorization': `Basic ${btoa('me:pass')}` } },
    ]);
  });

  it('are passed by for the hosts in NO_PROXY', async () => {
    const [target, proxy] = [await serve(), await serve()];
    await fire(http(target.origin), { HTTP_PROXY: proxy.origin, NO_PROXY: '127.0.0.1' });
    expect([target.requests.length, proxy.requests.length]).toEqual([1, 0]);
  });

  it('tunnel HTTPS', async () => {
    const [target, proxy] = [await serve(), await serve()];
    const asked = [];
    proxy.server.on('connect', ({ url }, socket) => {
      asked.push(url);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    const outcome = await fire(http(`https://127.0.0.1:${target.port}/`), { HTTPS_PROXY: proxy.origin });
    expect([asked, rules(outcome), target.connections]).toEqual([[`127.0.0.1:${target.port}`], ['unreachable'], 0]);
  });

  it('fail the hook when they want a password', async () => {
    const [target, proxy] = [await serve(), await serve(json({}, 407))];
    const outcome = await fire(http(target.origin), { HTTP_PROXY: proxy.origin });
    expect(outcome.hooks).toMatchObject([{ status: 'failed', error: expect.stringContaining('407') }]);
  });

  it('are named, not quoted, when they are no URL', async () => {
    const { origin } = await serve();
    const outcome = await fire(http(origin), { HTTP_PROXY: 'http://me:SECRET@[' });
    expect(rules(outcome)).toEqual(['invalid-proxy']);
    expect(JSON.stringify(outcome)).not.toContain('SECRET');
  });
});
