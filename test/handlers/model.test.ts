import { afterEach, expect, it, vi } from 'vitest';
import { hooksOn, project, rules } from '../support/sandbox.js';
import { apiError, json, modelApi, says, serve, uses, verdict } from './support/servers.js';

const OK = says('{"ok":true}');
const box = (more = {}) => project(hooksOn('Stop', { type: 'prompt', prompt: 'Done?', ...more }));
const stop = async (env, more) => (await box(more).session({ env })).fire('Stop', {});

afterEach(() => vi.unstubAllEnvs());

it('asks for output under a schema, with the key of the host', async () => {
  const api = await modelApi(OK);
  expect((await stop(api.env)).hooks).toMatchObject([{ status: 'ok', stdout: '{"ok":true}' }]);
  expect(api.requests).toMatchObject([{ url: '/v1/messages' }]);
  expect(api.requests[0].headers['x-api-key']).toBe('placeholder-key');
  expect(api.requests[0].headers).not.toHaveProperty('authorization');
  expect(api.bodies()).toMatchObject([
    { model: expect.stringContaining('haiku'), output_config: { format: { type: 'json_schema' } } },
  ]);
});

it('sends no schema when experimental features are turned off', async () => {
  const api = await modelApi(OK);
  await stop({ ...api.env, CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1' });
  expect(api.bodies()[0]).not.toHaveProperty('output_config');
});

it('takes a token in place of a key', async () => {
  const api = await modelApi(OK);
  await stop({ ANTHROPIC_BASE_URL: api.origin, ANTHROPIC_AUTH_TOKEN: 'placeholder-token' });
  expect(api.requests[0].headers.authorization).toBe('Bearer placeholder-token');
  expect(api.requests[0].headers).not.toHaveProperty('x-api-key');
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

it('sends both credentials, custom headers and betas, each once', async () => {
  const api = await modelApi(OK);
  const more = {
    ANTHROPIC_AUTH_TOKEN: 'token',
    ANTHROPIC_CUSTOM_HEADERS: 'X-A: b: c\r\nX-D: e',
    ANTHROPIC_BETAS: 'mine',
  };
  await box({ model: 'sonnet[1m]' }).cli(['run', 'Stop'], { env: { ...api.env, ...more } });
  expect(api.requests[0].headers).toMatchObject({
    'x-api-key': 'placeholder-key',
    authorization: 'Bearer token',
    'x-a': 'b: c',
    'x-d': 'e',
    'anthropic-beta': 'mine,context-1m-2025-08-07',
  });
});

it.each([
  [413, 'too large', /^The request is too large/],
  [404, 'model: none', /"model"/],
  [400, 'Your credit balance is too low.', /^Add credit/],
  [422, 'unprocessable', /"model"/],
])('asks once on the status %i, and gives its own fix', async (status, message, fix) => {
  const api = await modelApi(apiError(status, message));
  expect((await stop(api.env)).diagnostics).toMatchObject([{ fix: expect.stringMatching(fix) }]);
  expect(api.requests).toHaveLength(1);
});

const stopsWith = (stop_reason, content) => json({ type: 'message', content, stop_reason });
const STOPS = [
  ['refusal', 'model-refused'],
  ['max_tokens', 'answer-cut-off'],
  ['model_context_window_exceeded', 'answer-cut-off'],
  ['schema_enforcement_failed', 'unusable-answer'],
];

it.each(STOPS)("names the stop reason %s, and discards a prompt hook's answer", async (reason, rule) => {
  const api = await modelApi(stopsWith(reason, says('{"ok":false,"reason":"No."}')));
  const outcome = await stop(api.env);
  expect([rules(outcome), outcome.blocked, api.requests.length]).toEqual([[rule], false, 1]);
  expect(outcome.toUser[0].text).toContain(reason);
});

it.each(STOPS)('ends an agent at once on %s, and runs none of its calls', async (reason, rule) => {
  const api = await modelApi(stopsWith(reason, uses('Glob', { pattern: '*' })));
  const outcome = await stop(api.env, { type: 'agent' });
  expect([rules(outcome), outcome.hooks[0].stdout || '', api.requests.length]).toEqual([[rule], '', 1]);
});

it.each(STOPS)("keeps an agent's complete verdict on %s, unless it broke its schema", async (reason) => {
  const api = await modelApi(stopsWith(reason, verdict({ ok: false, reason: 'No.' })));
  expect((await stop(api.env, { type: 'agent' })).blocked).toBe(reason !== 'schema_enforcement_failed');
});
