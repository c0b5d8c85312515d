import { afterEach, expect, it, vi } from 'vitest';
import { hooksOn, project, rules } from '../support/sandbox.js';
import { apiError, modelApi, says, serve } from './support/servers.js';

const OK = says('{"ok":true}');
const box = (more = {}) => project(hooksOn('Stop', { type: 'prompt', prompt: 'Done?', ...more }));
const stop = async (env, more) => (await box(more).session({ env })).fire('Stop', {});

afterEach(() => vi.unstubAllEnvs());

it('asks for output under a schema, with the key of the host', async () => {
  const api = await modelApi(OK);
  expect((await stop(api.env)).hooks).toMatchObject([{ status: 'ok', stdout: '{"ok":true}' }]);
  expect(api.requests).toMatchObject([{ url: '/v1/messages' }]);
  expect(JSON.stringify(api.requests[0].headers)).toContain('placeholder-key');
  expect(api.bodies()).toMatchObject([
    { model: expect.stringContaining('haiku'), output_config: { format: { type: 'json_schema' } } },
  ]);
});

it('takes a token in place of a key', async () => {
  const api = await modelApi(OK);
  await stop({ ANTHROPIC_BASE_URL: api.origin, ANTHROPIC_AUTH_TOKEN: 'placeholder-token' });
  expect(api.requests[0].headers.authorization).toBe('Bearer placeholder-token');
});

it.each([
  ['some-model', {}, /^some-model$/],
  ['sonnet', {}, /^claude-sonnet-/],
  [undefined, { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'small' }, /^small$/],
])('resolves the model %s', async (model, env, expected) => {
  const api = await modelApi(OK);
  await stop({ ...api.env, ...env }, { model });
  expect(api.bodies()[0].model).toMatch(expected);
});

it("says which key to set, and never takes the process's own", async () => {
  const api = await modelApi(OK);
  vi.stubEnv('ANTHROPIC_API_KEY', 'placeholder-of-the-process');
  const outcome = await stop({ ANTHROPIC_BASE_URL: api.origin });
  expect([rules(outcome), outcome.blocked, api.requests]).toEqual([['missing-key'], false, []]);
  expect(outcome.toUser[0].text).toContain('ANTHROPIC_API_KEY is not set');
});

it('retries a rate limit, and reports one that lasts', async () => {
  const limited = apiError(429, 'slow down', { 'retry-after-ms': '5' });
  expect(rules(await stop((await modelApi(limited, OK)).env))).toEqual([]);
  const api = await modelApi(limited);
  const outcome = await stop(api.env);
  expect([rules(outcome), api.requests.length]).toEqual([['rate-limited'], 3]);
  expect(outcome.hooks[0].error).toContain('429 (slow down)');
});

it('does not repeat a key that the API refuses', async () => {
  const outcome = await stop((await modelApi(apiError(401, 'bad key placeholder-key'))).env);
  expect(outcome.diagnostics).toMatchObject([{ rule: 'model-error', fix: 'Check ANTHROPIC_API_KEY.' }]);
  expect(JSON.stringify(outcome)).not.toContain('placeholder-key');
});

it('names the cause when the API is down, or is something else', async () => {
  const api = await modelApi((response) => response.end('<html>'));
  expect((await stop(api.env)).hooks[0].error).toContain('not a message');
  await api.stop();
  expect((await stop(api.env)).hooks[0].error).toContain('ECONNREFUSED');
});

it("goes through the host's proxy", async () => {
  const [target, proxy] = [await serve(), await modelApi(OK)];
  await stop({ ...proxy.env, ANTHROPIC_BASE_URL: target.origin, HTTP_PROXY: proxy.origin });
  expect(proxy.requests).toMatchObject([{ url: `${target.origin}/v1/messages` }]);
});

it('leaves no socket once the session is closed', async () => {
  const api = await modelApi(OK);
  const session = await box().session({ env: api.env });
  await session.fire('Stop', {});
  expect(api.sockets.size).toBe(1);
  await session.close();
  await expect.poll(() => api.sockets.size, { timeout: 10_000 }).toBe(0);
});

it.each([
  ['never answers', () => {}],
  ['asks to wait for an hour', apiError(429, 'slow down', { 'retry-after': '3600' })],
])('times out, and the program exits, when the API %s', async (_, turn) => {
  const { env } = await modelApi(turn);
  const result = await box({ timeout: 2 }).cli(['run', 'Stop', '--json'], { env });
  expect([result.code, rules(result.json()), result.stderr]).toEqual([0, ['timeout'], '']);
});
