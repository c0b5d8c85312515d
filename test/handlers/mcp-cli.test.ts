import { fileURLToPath } from 'node:url';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { expect, it } from 'vitest';
import { setupOf } from '../../src/cli/setup.js';
import { hooksOn, isRunning, project, rules, texts } from '../support/sandbox.js';
import { createServer } from './fixtures/mcp-tools.mjs';
import { serve } from './support/servers.js';

const SERVER = fileURLToPath(new URL('fixtures/mcp-server.mjs', import.meta.url));
const mcp = (tool, more = {}) => ({ type: 'mcp_tool', server: 'scan', tool, ...more });
const shell = (script) => ({ command: 'sh', args: ['-c', script] });
const withServers = (mcpServers, ...hooks) =>
  project(hooksOn('PreToolUse', ...hooks), { 'project/.mcp.json': { mcpServers } });
const run = async (box, env = {}) => (await box.cli(['run', '--json', '--bash', 'ls'], { env })).json();
const told = (outcome) => texts(outcome.toUser).map((text) => JSON.parse(text));

it('starts only the server that hooks name, once, with variables expanded, and ends it', async () => {
  const scan = {
    command: '${RUNTIME}',
    args: [SERVER, '${UNSET:-usual}', '${CLAUDE_PROJECT_DIR}'],
    env: { GREETING: 'hello ${WHO}' },
  };
  const servers = { scan, unused: shell('touch started'), damaged: 5 };
  const box = withServers(servers, mcp('about'), mcp('about', { input: { again: true } }));
  const [first, second] = told(await run(box, { RUNTIME: process.execPath, WHO: 'wörld' }));
  expect(first).toMatchObject({ args: ['usual', box.project], greeting: 'hello wörld', pid: second.pid });
  expect([isRunning(first.pid), box.exists('project/started')]).toEqual([false, false]);
});

it('ends a server behind a shell that will not leave, and reads past its banner', async () => {
  const box = withServers({ scan: shell(`echo starting; node '${SERVER}' --stubborn; true`) }, mcp('about'));
  const [{ pid }] = told(await run(box));
  await expect.poll(() => isRunning(pid), { timeout: 10_000 }).toBe(false);
});

it('times out on a server that never answers, and ends it', async () => {
  const box = withServers({ scan: shell('echo $$ >pid; exec sleep 50') }, mcp('echo', { timeout: 4 }));
  expect(rules(await run(box))).toEqual(['timeout']);
  expect(isRunning(Number(box.read('project/pid')))).toBe(false);
});

it('calls an HTTP server, with its headers', async () => {
  const handler = createMcpHandler(createServer);
  const { origin, requests } = await serve(async (response, { method, url, headers, body }) => {
    const answer = await handler.fetch(new Request(origin + url, { method, headers, body: body || undefined }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const scan = { type: 'http', url: '${ORIGIN}/mcp', headers: { Authorization: 'Bearer ${TOKEN}' } };
  const outcome = await run(withServers({ scan }, mcp('deny')), { ORIGIN: origin, TOKEN: 'abc' });
  expect([outcome.permission, requests[0].headers.authorization]).toEqual(['deny', 'Bearer abc']);
});

it('hides the secrets that a server repeats', async () => {
  const { port } = await serve((response, { headers }) => response.writeHead(500).end(JSON.stringify(headers)));
  const scan = { type: 'http', url: `http://me:SECRET@127.0.0.1:${port}/`, headers: { 'X-Key': '${TOKEN}' } };
  const outcome = await run(withServers({ scan }, mcp('echo')), { TOKEN: 'SECRET-TOKEN' });
  expect(rules(outcome)).toContain('mcp-error');
  expect(JSON.stringify(outcome)).not.toMatch(new RegExp(`SECRET|${btoa('me:SECRET')}`));
});

it.each([
  [{ scam: {} }, 'mcp-not-connected', /Did you mean .*scam/],
  [{ scan: { args: [] } }, 'invalid-mcp-server', /scan.command.* is missing/],
  [{ scan: { type: 'sse' } }, 'invalid-mcp-server', /of type .*sse/],
  [{ scan: { command: '${UNSET}' } }, 'variable-not-set', /needs UNSET/],
  [{ scan: { command: './absent' } }, 'mcp-error', /absent could not be started: ENOENT/],
  [{ scan: shell('echo no database >&2; exit 3') }, 'mcp-error', /exit code 3: no database/],
])('explains %j, with the line in .mcp.json', async (servers, rule, words) => {
  const box = withServers(servers, mcp('echo'));
  const { diagnostics, blocked } = await run(box);
  expect([blocked, rules({ diagnostics })]).toEqual([false, [rule]]);
  expect(diagnostics[0].message).toMatch(/\/\.mcp\.json:\d+:\d+: /);
  expect(JSON.stringify(diagnostics)).toMatch(words);
});

it('explains a file that is missing or is not JSON', async () => {
  const box = project(hooksOn('PreToolUse', mcp('echo')));
  expect(rules(await run(box))).toEqual(['mcp-not-connected']);
  box.write('project/.mcp.json', '\ufeff{\r\n"mcpServers": {},\r\n}');
  expect((await run(box)).diagnostics[0].message).toContain('.mcp.json:2:17: JSON allows no trailing comma');
});

it('offers no server to a project that is not trusted', () => {
  const box = withServers({ scan: shell('touch started') }, mcp('echo'));
  expect(setupOf({ project: box.project }, false).setup.mcpClients).toBeUndefined();
});
