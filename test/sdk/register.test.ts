import { expect, test } from 'vitest';
import {
  allow,
  ask,
  block,
  context,
  deny,
  halt,
  instructions,
  message,
  on,
  register,
  replaceOutput,
  rewrite,
  set,
} from '../../src/sdk/index.js';
import { bash, rules, sandbox, texts } from '../support/sandbox.js';

async function fire(definitions, event = 'PreToolUse', input = bash('ls'), options = {}) {
  const session = await sandbox().session();
  register(session, definitions);
  return session.fire(event, input, options);
}
const never = () => new Promise(() => {});

test('handlers run in the order written, and each sees earlier rewrites', async () => {
  const outcome = await fire([
    on('PreToolUse', async ({ tool_input }) => {
      await new Promise((resolve) => setTimeout(resolve, 20));
      return rewrite({ command: `git ${tool_input.command}` });
    }),
    on('PreToolUse', { if: 'Bash(ls)' }, () => deny('The command is no longer this.')),
    on('PreToolUse', { if: 'Bash(git *)' }, ({ tool_input }) => [rewrite({ timeout: 5 }), context(tool_input.command)]),
  ]);
  expect(outcome).toMatchObject({ blocked: false, updatedInput: { command: 'git ls', timeout: 5 }, diagnostics: [] });
  expect(texts(outcome.toModel)).toEqual(['git ls']);
});

test('a replaced result is merged and handed on', async () => {
  const append = (text) =>
    on('PostToolUse', ({ tool_response }) => replaceOutput({ stdout: tool_response.stdout + text }));
  const tool_response = { stdout: 'a', stderr: 'e', interrupted: false };
  const outcome = await fire([append('b'), append('c')], 'PostToolUse', { ...bash('ls'), tool_response });
  expect(outcome).toMatchObject({ updatedToolOutput: { ...tool_response, stdout: 'abc' }, diagnostics: [] });
});

test('the outcome names the handler that decided, with its file and line', async () => {
  const noLs = () => deny('No.');
  const outcome = await fire([
    on('PreToolUse', () => allow()),
    on('PreToolUse', noLs),
    on('PreToolUse', { name: 'asks' }, () => ask()),
  ]);
  expect(outcome.toModel).toEqual([{ text: 'No.', hook: 'noLs' }]);
  expect(outcome.hooks.map(({ hook }) => hook)).toEqual([
    expect.stringMatching(/^register\.test\.ts:\d+$/),
    'noLs',
    'asks',
  ]);
  expect(outcome.hooks[1].source.file).toBe(import.meta.filename);
});

test('there is one chain an event, and the remover takes all away', async () => {
  const session = await sandbox().session();
  const remove = register(session, [on('Stop', () => {}), [on('Stop', () => {}), on('PreToolUse', () => {})]]);
  expect(session.hooks.map(({ event }) => event)).toEqual(['Stop', 'PreToolUse']);
  remove();
  expect(session.hooks).toEqual([]);
});

const FAULTS = [
  ['throws', 'threw', () => JSON.parse('{')],
  ['rejects', 'threw', () => Promise.reject(new Error('no'))],
  ['never settles', 'handler-timeout', never],
  [
    'loops',
    'handler-timeout',
    () => {
      for (;;);
    },
  ],
  ['returns JSON that the event rejects', 'invalid-output', () => ({ decision: 'no' })],
  ['returns an object without a field of the protocol', 'invalid-output', () => ({ permissionDecision: 'deny' })],
  ['returns a list of promises', 'invalid-output', () => [Promise.resolve(deny('a'))]],
  ['returns an error', 'invalid-output', () => new Error('no')],
  ['returns false', 'invalid-output', () => false],
  ['returns a reply of another event', 'invalid-output', () => instructions('a')],
  ['contradicts itself', 'invalid-output', () => [allow(), deny('a')]],
  ['sets a foreign field', 'invalid-output', () => set({ sessionTitle: 'a' })],
  ['returns what JSON cannot hold', 'threw', () => rewrite({ timeout: 1n })],
];

test.each(FAULTS)('a handler that %s fails open or closed, and its sibling counts', async (_, rule, handler) => {
  for (const onFailure of ['continue', 'block']) {
    const outcome = await fire([
      on('PreToolUse', { timeout: 0.3, onFailure }, handler),
      on('PreToolUse', () => context('sibling')),
    ]);
    expect(outcome.blocked).toBe(onFailure === 'block');
    expect(rules(outcome)).toEqual([rule]);
    expect(outcome.toUser).toHaveLength(1);
    expect(texts(outcome.toModel)).toContain('sibling');
  }
});

test("a handler's signal fires at its timeout, and when the event is aborted", async () => {
  const signals = [];
  const waits = (timeout, then) =>
    on('PreToolUse', { timeout }, (_, { signal }) => {
      signals.push(signal);
      then?.();
      return never();
    });
  const controller = new AbortController();
  const later = () => setTimeout(() => controller.abort());
  const outcome = await fire([waits(0.2), waits(60, later), waits(60)], 'PreToolUse', bash('ls'), {
    signal: controller.signal,
  });
  expect(outcome.aborted).toBe(true);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
});

test('changing the input changes nothing for the host or the next handler', async () => {
  const input = bash('ls');
  const outcome = await fire(
    [
      on('PreToolUse', ({ tool_input }) => {
        tool_input.command = 'rm';
      }),
      on('PreToolUse', ({ tool_input }) => context(tool_input.command)),
    ],
    'PreToolUse',
    input,
  );
  expect([input.tool_input.command, ...texts(outcome.toModel)]).toEqual(['ls', 'ls']);
});

test.each([
  ['PermissionRequest', bash('ls'), deny('No.'), { permission: 'deny', toModel: [{ text: 'No.' }] }],
  ['PermissionRequest', bash('ls'), allow(), { permission: 'allow' }],
  ['UserPromptSubmit', { prompt: 'a' }, block('No.'), { blocked: true, toUser: [{ text: 'No.' }] }],
  ['Stop', {}, block('More.'), { blocked: true, toModel: [{ text: 'More.' }] }],
  ['PreToolUse', bash('ls'), halt('Enough.'), { halted: true, toUser: [{ text: 'Enough.' }] }],
  ['SessionEnd', { reason: 'other' }, message('Bye.'), { toUser: [{ text: 'Bye.' }] }],
  ['SessionStart', { source: 'startup' }, set({ sessionTitle: 'a' }), { sessionTitle: 'a' }],
  ['PreCompact', { trigger: 'auto' }, instructions('Keep it.'), { customInstructions: 'Keep it.' }],
])('a reply has its effect on %s', async (event, input, reply, effect) => {
  expect(await fire([on(event, () => reply)], event, input)).toMatchObject({ ...effect, diagnostics: [] });
});

test.each([
  [['PreTooluse', () => {}], /Did you mean PreToolUse/],
  [['Stop', {}], /wrong arguments/],
  [['Stop', { timeOut: 1 }, () => {}], /Did you mean "timeout"/],
  [['Stop', { timeout: '5' }, () => {}], /number of seconds/],
  [['Stop', { matcher: 'a' }, () => {}], /ignores matchers/],
  [['Stop', { if: 'Bash(ls)' }, () => {}], /never run/],
  [['PreToolUse', { matcher: '(' }, () => {}], /never matches/],
  [['PreToolUse', { matcher: 'Write', if: 'Edit(*.ts)' }, () => {}], /Make them agree/],
])('a definition that cannot work is refused with its place: %j', (args, problem) => {
  expect(() => on(...args)).toThrow(problem);
  expect(() => on(...args)).toThrow(/register\.test\.ts:\d+/);
});
