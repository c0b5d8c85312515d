import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { copyData, isSameData } from '../../src/handlers/copy-data.js';
import { on, register, replaceOutput } from '../../src/sdk/index.js';
import { withPackage } from '../support/docs.js';
import { bash, command, hooksOn, project, rules, sandbox, texts } from '../support/sandbox.js';

const skill = (event) =>
  `---\nname: worker\ndescription: Works\nhooks:\n  ${event}:\n    - hooks: [{ type: command, command: exit 2 }]\n---\n`;

describe("a tool's output that JSON cannot hold", () => {
  const run = (session, output) => session.runTool({ name: 'Query', input: {}, execute: () => output });

  test('reaches hooks with a BigInt as its digits', async () => {
    const box = project(hooksOn('PostToolUse', command('cat >seen')));
    const session = await box.session();
    register(session, [on('PostToolUse', () => replaceOutput({ secret: 'hidden' }))]);
    const { text } = await run(session, { id: 2n ** 70n, secret: 'key' });
    expect(JSON.parse(box.read('project/seen')).tool_response.id).toBe('1180591620717411303424');
    expect(JSON.parse(text)).toEqual({ id: '1180591620717411303424', secret: 'hidden' });
  });

  test.each([
    ['block', 'failed'],
    ['continue', 'ok'],
  ])('with a cycle and onFailure %s ends as %s', async (onFailure, status) => {
    const output = { secret: 'key' };
    output.self = output;
    const onNotice = vi.fn();
    const session = await project(hooksOn('PostToolUse', command('true', { onFailure }))).session({}, { onNotice });
    const result = await run(session, output);
    expect([result.status, result.output]).toEqual([status, status === 'ok' ? output : undefined]);
    expect(onNotice.mock.calls).toMatchObject([[{ diagnostic: { rule: 'event-not-fired' } }]]);
  });
});

test("an aborted SubagentStop leaves the agent's guards", async () => {
  const session = await sandbox({ 'project/.claude/agents/worker.md': skill('PreToolUse') }).session();
  await session.activateAgent('worker', 'a1');
  const agent = { agent_id: 'a1', agent_type: 'worker' };
  await session.fire('SubagentStop', agent, { signal: AbortSignal.abort() });
  expect((await session.fire('PreToolUse', { ...bash('ls'), ...agent })).permission).toBe('deny');
});

test('a hook runs, and says what it lacks, when the temporary folder is gone', async () => {
  const box = project(hooksOn('SessionStart', command('echo ready')));
  const outcome = await (await box.session({ env: { TMPDIR: box.path('absent') } })).fire('SessionStart', {
    source: 'startup',
  });
  expect([texts(outcome.toModel), rules(outcome)]).toEqual([['ready'], ['transcript-unwritable', 'invalid-env-file']]);
});

test('a mistyped key in a managed file is reported, and lifts no restriction', async () => {
  const managed = { allowedHttpHookUrls: 'https://example.com/*', allowManagedHooksOnly: true, disableAllHooks: true };
  const { snapshot } = await sandbox({ 'managed/managed-settings.json': managed }).engine();
  expect(snapshot.policy).toMatchObject({ disabled: { line: 4 }, managedOnly: { line: 3 }, allowedHttpHookUrls: [] });
  expect(snapshot.diagnostics).toMatchObject([{ rule: 'invalid-setting', line: 2 }]);
});

test('settings that link to nothing are reported', async () => {
  const box = sandbox({ 'project/.claude/other': '' });
  fs.symlinkSync('moved.json', box.path('project/.claude/settings.json'));
  expect((await box.engine()).diagnostics).toMatchObject([
    { rule: 'unreadable-file', message: expect.stringContaining('moved.json') },
  ]);
});

describe('a matcher that backtracks', () => {
  const matcher = '^mcp__(\\w+_?)+__delete';
  const call = (tool_name) => ({ tool_name, tool_input: {} });
  const LONG = call('mcp__plugin_github_github__add_comment_to_pending_review');
  const withGuard = (more) =>
    project({ hooks: { PreToolUse: [{ matcher, hooks: [command('echo No. >&2; exit 2', more)] }] } });

  test('is given up and reported, and still decides the names that it can', async () => {
    const session = await withGuard().session();
    expect(await session.fire('PreToolUse', LONG)).toMatchObject({
      blocked: false,
      diagnostics: [{ rule: 'slow-matcher', line: 7 }],
    });
    expect(await session.fire('PreToolUse', call('mcp__a__delete'))).toMatchObject({ blocked: true, diagnostics: [] });
    expect(await session.fire('PreToolUse', call('mcp__a__read'))).toMatchObject({ blocked: false, diagnostics: [] });
  });

  test('runs a guard that fails closed', async () => {
    const outcome = await (await withGuard({ onFailure: 'block' }).session()).fire('PreToolUse', LONG);
    expect([outcome.blocked, rules(outcome)]).toEqual([true, ['slow-matcher']]);
  });

  test('is not tried in an untrusted project', async () => {
    expect(rules(await (await withGuard().session({ trusted: false })).fire('PreToolUse', LONG))).toEqual([
      'untrusted',
    ]);
  });
});

test.each([
  ['activateSkill', (session) => session.activateSkill('careful')],
  ['setCwd', (session) => session.setCwd('.claude')],
  ['watch', (session) => session.watch()],
])('a FileChanged callback may await %s', async (_, work) => {
  const box = sandbox({ 'project/.claude/skills/careful/SKILL.md': skill('PreToolUse') });
  const session = await box.session();
  const finished = vi.fn();
  session.on('FileChanged', { matcher: 'notes' }, () => work(session).then(() => void finished()));
  await session.watch();
  box.write('project/notes', 'a');
  await expect.poll(() => finished.mock.calls.length, { timeout: 20_000 }).toBe(1);
});

describe("a callback's change to its input", () => {
  test('reaches neither the tool nor other hooks, and is reported', async () => {
    const session = await sandbox().session({}, { onNotice() {} });
    session.on('PreToolUse', ({ tool_input }) => void tool_input.steps.push('more'));
    session.on('PreToolUse', ({ tool_input }) => ({ systemMessage: tool_input.steps.join() }));
    const { text, outcomes } = await session.runTool({
      name: 'Run',
      input: { steps: ['one'] },
      execute: ({ steps }) => steps.join(),
    });
    expect([text, texts(outcomes[0].toUser), rules(outcomes[0])]).toEqual(['one', ['one'], ['input-changed']]);
  });

  test('is noticed at any depth, also in a value that holds itself', () => {
    const objectsIn = (value) =>
      value && typeof value === 'object' ? [value, ...Object.values(value).flatMap((part) => objectsIn(part))] : [];
    fc.assert(
      fc.property(fc.jsonValue(), fc.nat(), (value, choice) => {
        const original = { value };
        const copy = copyData(original);
        expect([copy, isSameData(copy, original)]).toEqual([original, true]);
        const objects = objectsIn(copy);
        objects[choice % objects.length].added = 1;
        expect(isSameData(copy, original)).toBe(false);
      }),
    );
    const loop = {};
    Object.assign(loop, { a: loop, b: loop });
    expect(isSameData(copyData(loop), loop)).toBe(true);
  });
});

test("an abort listener of a handler or an approval does not keep its event's input", async () => {
  const box = withPackage({
    'project/host.mjs': `import { createEngine } from 'hookwright';
      import { ask, on, register } from 'hookwright/sdk';
      const inputs = [];
      const listen = (signal, input) => { inputs.push(new WeakRef(input)); signal.addEventListener('abort', () => input); };
      const session = (await createEngine({ projectDir: '.', trusted: true })).session({
        approve: ({ signal, input }) => listen(signal, input) ?? true,
      });
      register(session, [on('PreToolUse', async (input, { signal }) => listen(signal, input) ?? ask())]);
      const { signal } = new AbortController();
      for (let call = 0; call < 20; call++) await session.runTool({ name: 'Run', input: {}, signal, execute() {} });
      await new Promise((resolve) => setTimeout(resolve));
      gc();
      console.log(inputs.length, inputs.slice(0, -2).filter((input) => input.deref()).length, signal.aborted, session.hooks.length);`,
  });
  expect(await box.node(['--expose-gc', 'host.mjs'])).toMatchObject({ stdout: '40 0 false 1\n', stderr: '' });
});
