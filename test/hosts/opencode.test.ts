// The plugin, which turns OpenCode's callbacks into the events that the recorded cases begin with.
import { setImmediate as turn } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { askBridge } from '../../src/bridge/launch/ask-bridge.js';
import { startPlugin } from '../../src/hosts/opencode/plugin/start.js';
import { command, own, prints, project } from '../support/sandbox.js';
import { breakBridge, casesOf, on, openCase } from './support.js';

vi.mock('../../src/bridge/launch/ask-bridge.js');

const PLUGIN = 'project/.opencode/plugins/hookwright.js';
const done = async () => ({});

/** What the plugin asks of OpenCode's server. */
const clientOf = () => ({
  session: { get: done, prompt: done, abort: done },
  mcp: { status: async () => ({ data: { 'my-notes': {} } }) },
  tui: { showToast: done },
  _client: { post: done, delete: done },
});

/** The bridge answers as it did in the recording. */
function replay(name) {
  const { box, steps } = openCase('opencode', name);
  const keyOf = ({ native: { event, sessionID, child, tool, args, text, error } }) =>
    JSON.stringify([event, sessionID, child, tool, args, text, error]);
  const unasked = [...steps];
  vi.mocked(askBridge).mockImplementation(async (_, call) => {
    const index = unasked.findIndex((step) => keyOf(step) === keyOf(call));
    return index < 0 ? '{}' : unasked.splice(index, 1)[0].reply;
  });
  const rows = box
    .read('callbacks')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { box, rows, unasked };
}

test.each(casesOf('opencode'))('the callbacks of %s give the events that they gave', async (name) => {
  const { box, rows, unasked } = replay(name);
  const callbacks = startPlugin({ client: clientOf(), directory: box.project }, box.path(PLUGIN));
  for (const [callback, ...args] of rows) {
    // A refusal is thrown.
    await callbacks[callback]?.(...args).catch(() => {});
    await turn();
  }
  expect(unasked).toEqual([]);
});

test('context after a failure goes before the reply that OpenCode has opened meanwhile', async () => {
  const { box, rows } = replay('tools.json');
  const callbacks = startPlugin({ client: clientOf(), directory: box.project }, box.path(PLUGIN));
  const second = rows.findIndex(([callback, call]) => callback === 'tool.execute.before' && call.callID === 'call_2');
  const answers = vi.mocked(askBridge).getMockImplementation();
  vi.mocked(askBridge).mockImplementation((...args) => turn().then(() => answers(...args)));
  for (const [callback, ...args] of rows.slice(0, second)) await callbacks[callback]?.(...args);

  const prompt = rows.find(([callback]) => callback === 'chat.message')[2].message;
  const reply = rows.find(([, { event }]) => event?.type === 'message.updated')[1].event.properties.info;
  const messages = [prompt, reply].map((info) => ({ info, parts: [] }));
  await callbacks['experimental.chat.messages.transform']({}, { messages });
  expect(messages.at(-1).parts).toMatchObject([{ text: expect.stringContaining('MK_ABSENT') }]);
});

describe('the installed plugin', () => {
  /** Makes each call in a process of its own, as OpenCode would, and gives its arguments or its error. */
  async function installed(hooks) {
    const box = project({ hooks });
    await box.cli(['install', '--host', 'opencode', '--trust']);
    const script = `import { Hookwright } from '${pathToFileURL(box.path(PLUGIN))}';
      const [tool, args] = JSON.parse(process.argv[1]);
      const told = [];
      const client = { session: { get: async () => ({}) }, tui: { showToast: async ({ body }) => told.push(body.message) } };
      const callbacks = await Hookwright({ client, directory: process.cwd() });
      const error = await callbacks['tool.execute.before']({ tool, sessionID: 's', callID: 'c' }, { args }).catch(String);
      console.log(JSON.stringify({ args, error, told }));`;
    box.write('project/package.json', { type: 'module' });
    const call = async (...row) => (await box.node(['--input-type=module', '-e', script, JSON.stringify(row)])).json();
    return { box, call };
  }

  test('refuses by throwing, and rewrites the arguments in place', async () => {
    const rewrite = prints(own('PreToolUse', { updatedInput: { command: 'true' } }));
    const { call } = await installed({
      PreToolUse: [
        { matcher: 'Read', hooks: [command('echo no >&2; exit 2')] },
        { matcher: 'Bash', hooks: [rewrite] },
      ],
    });
    expect((await call('read', { filePath: '.env' })).error).toContain('no');
    expect(await call('bash', { command: 'false' })).toEqual({ args: { command: 'true' }, told: [] });
  });

  test('starts no process for a call without hooks, and without the bridge keeps a guard closed', async () => {
    const { box, call } = await installed(on('PreToolUse', 'Read', command('true', { onFailure: 'block' })));
    breakBridge(box);
    expect(await call('bash', { command: 'ls' })).toEqual({ args: { command: 'ls' }, told: [] });
    expect((await call('read', { filePath: 'a' })).error).toMatch(/fails closed/);
  });
});
