import { expect, test } from 'vitest';
import { bash, command, hooksOn, isRunning, own, prints, project, sandbox, texts } from '../support/sandbox.js';
import { connect, eventually, lasting, whenStarted } from './client.js';

const LS = { name: 'Bash', input: { command: 'ls' } };
const asking = () => project(hooksOn('PreToolUse', prints(own('PreToolUse', { permissionDecision: 'ask' }))));
const inTurn = (responses) => () => responses.shift();
const NONSENSE = [
  { error: { code: 1, message: 'Broken.' } },
  { error: {}, result: true },
  { error: 0, result: 'allow' },
  {},
  ...[null, 'yes', 1, [], {}, { approved: 'true' }, { permission: true }].map((result) => ({ result })),
];

test.each([
  ['approve', asking, [true, { approved: true, reason: null }], [false, { approved: false, reason: 'Not now.' }]],
  ['rules', sandbox, ['allow', { permission: 'allow' }], ['ask', { permission: 'deny', reason: 'Not now.' }]],
])('host.%s lets a call proceed only on a clear yes', async (name, makeBox, yes, no) => {
  const responses = [...NONSENSE, ...[...yes, ...no].map((result) => ({ result }))];
  const client = connect(makeBox(), { answers: { [`host.${name}`]: inTurn(responses) } });
  const session = await client.open({ [name]: true });
  const calls = [];
  while (responses.length > 0) calls.push(await session.call('beforeTool', LS));
  expect(calls.map(({ proceed }) => proceed)).toEqual([...NONSENSE.map(() => false), true, true, false, false]);
  expect(calls.at(-1).result.text).toContain('Not now.');
  expect(client.noticed().filter((rule) => rule === 'host-callback-failed')).toHaveLength(NONSENSE.length);
});

test('a client that has not opted in is not asked, and the call is refused', async () => {
  const client = connect(asking());
  expect((await (await client.open()).call('beforeTool', LS)).result.status).toBe('denied');
  expect([client.noticed(), client.heard('host.approve')]).toEqual([expect.arrayContaining(['no-approver']), []]);
});

test("a hook's question takes only the key of an option", async () => {
  const question = JSON.stringify({ prompt: 'p', message: 'Go?', options: [{ key: 'yes', label: 'Go' }] });
  const hook = command(`read event; echo '${question}'; read answer; echo "got $answer" >&2; exit 2`, {
    interactive: true,
  });
  const responses = [{ result: 'yes' }, { result: 'sure' }, { result: null }, { error: { message: 'Broken.' } }];
  const client = connect(project(hooksOn('PreToolUse', hook)), { answers: { 'host.ask': inTurn(responses) } });
  const session = await client.open({ ask: true });
  const said = [];
  while (responses.length > 0)
    said.push(...texts((await session.call('fire', { event: 'PreToolUse', input: bash('ls') })).toModel));
  expect(said).toEqual(['got {"prompt_response":"p","selected":"yes"}', 'got', 'got', 'got']);
});

test('runTool has the client execute, and gives its error to the model as it is', async () => {
  const responses = [{ result: { files: 2 } }, { error: { code: 1, message: 'No such folder' } }];
  const session = await connect(sandbox(), { answers: { 'host.execute': inTurn(responses) } }).open();
  expect(await session.call('runTool', LS)).toMatchObject({ status: 'ok', text: '{"files":2}' });
  expect(await session.call('runTool', LS)).toMatchObject({ status: 'failed', text: 'No such folder' });
});

test('compact has the client summarise, and fails without a summary', async () => {
  const box = project(hooksOn('PreCompact', command('echo Keep the plan.')));
  const client = connect(box, { answers: { 'host.summarise': inTurn([{ result: 'Short.' }, { result: 5 }]) } });
  const session = await client.open();
  expect(await session.call('compact')).toMatchObject({ proceed: true, summary: 'Short.' });
  expect(client.heard('host.summarise')[0].instructions).toBe('Keep the plan.');
  await expect(session.call('compact')).rejects.toMatchObject({ code: -32000 });
});

test.each(['rules', 'approve', 'execute'].flatMap((question) => ['cancelled', 'closed'].map((how) => [question, how])))(
  'host.%s is withdrawn when its request is %s',
  async (question, how) => {
    const client = connect(question === 'approve' ? asking() : sandbox());
    const session = await client.open(question === 'execute' ? {} : { [question]: true });
    const response = session.send('runTool', LS);
    await eventually(() => client.heard(`host.${question}`)).toHaveLength(1);
    if (how === 'closed') await session.call('close');
    else client.cancel(response.id);
    expect((await response).result.status).toBe('aborted');
    const { id } = client.messages.find(({ method }) => method === `host.${question}`);
    expect(client.heard('$/cancelRequest')).toEqual([{ id }]);
  },
);

test.each([
  ['PreToolUse', 'fire', { event: 'PreToolUse', input: bash('ls') }, { result: { aborted: true } }],
  ['UserPromptSubmit', 'submitPrompt', { prompt: 'Hello.' }, { result: { ended: 'aborted' } }],
  ['CwdChanged', 'setCwd', { folder: '../home' }, { result: { aborted: true } }],
  ['SubagentStart', 'subagent', {}, { error: { code: -32800 } }],
  ['SessionEnd', 'end', {}, { result: null }],
])('a slow %s hook holds up no other request, and cancelling %s ends it', async (event, method, params, expected) => {
  const { command: line } = lasting();
  const box = project(hooksOn(event, command(`cd "$CLAUDE_PROJECT_DIR"; ${line}`, { timeout: 600 })));
  const client = connect(box);
  const session = await client.open();
  const response = session.send(method, params);
  const pid = await whenStarted(box);
  expect((await session.call('fire', { event: 'Stop' })).blocked).toBe(false);
  expect(isRunning(pid)).toBe(true);
  client.cancel(response.id);
  expect(await response).toMatchObject(expected);
  expect(isRunning(pid)).toBe(false);
});
