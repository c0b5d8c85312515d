// What the recorded cases cannot see of the rarer events: their diagnostics, fields and audiences.
import { describe, expect, test } from 'vitest';
import { decide, exit, json } from '../support/replies.js';
import { own, rules, texts } from '../support/sandbox.js';

const refusal = exit(2, '', 'no');
const halt = json({ continue: false, stopReason: 'enough' });

test.each([
  ['PermissionDenied', false, [], []],
  ['PreSkillShellCommand', true, ['no'], ['no']],
  ['Interrupt', false, [], []],
  ['TaskCompleted', true, ['no'], []],
  ['TeammateIdle', true, ['no'], []],
  ['Notification', false, [], []],
  ['InstructionsLoaded', false, [], []],
  ['ConfigChange', true, [], []],
  ['CwdChanged', false, [], ['no']],
  ['FileChanged', false, [], ['no']],
  ['DirectoryAdded', false, [], []],
  ['WorktreeCreate', true, ['no'], ['no']],
  ['WorktreeRemove', true, [], ['WorktreeRemove hook exited with code 2: no']],
  ['Elicitation', true, [], []],
  ['ElicitationResult', true, [], []],
])('exit 2 on %s: blocked %s, model %j, user %j', (event, blocked, model, user) => {
  const outcome = decide(event, [refusal]);
  expect([outcome.blocked, texts(outcome.toModel), texts(outcome.toUser)]).toEqual([blocked, model, user]);
  if (model.length + user.length === 0) expect(outcome.diagnostics).not.toEqual([]);
});

test.each([
  ['TaskCompleted', false],
  ['TeammateIdle', true],
  ['Notification', false],
  ['ConfigChange', false],
])('a halt on %s counts: %s', (event, halted) => {
  const outcome = decide(event, [halt]);
  expect(outcome.halted).toBe(halted);
  expect(rules(outcome)).toEqual(halted ? [] : ['halt-ignored']);
});

test("a halt on TaskCompleted counts when a teammate's turn fires it", () => {
  expect(decide('TaskCompleted', [halt], { input: { teammate_name: 'reviewer' } }).halted).toBe(true);
});

test.each([
  ['PreToolUse', [undefined, undefined]],
  ['SessionEnd', [true, undefined]],
  ['Notification', [true, true]],
  ['PermissionRequest', [true, true]],
])('on %s, Claude Code hides a message and a failure: %j', (event, hidden) => {
  const { toUser } = decide(event, [json({ systemMessage: 'hello' }), exit(1)]);
  expect(toUser.map((message) => message.hiddenByClaudeCode)).toEqual(hidden);
});

test('one hook that asks for a retry is enough', () => {
  const replies = [true, false].map((retry) => json(own('PermissionDenied', { retry })));
  expect(decide('PermissionDenied', replies).retry).toBe(true);
});

test.each([
  [{ permissionDecision: 'allow' }, false],
  [{ permissionDecision: 'ask' }, true],
  [{ permissionDecision: 'defer' }, true],
  [{ permissionDecision: 'allow', updatedInput: { command: 'pwd' } }, true],
])("a skill's shell command with %j is refused: %s", (fields, blocked) => {
  const outcome = decide('PreSkillShellCommand', [json(own('PreSkillShellCommand', fields))]);
  expect(outcome).toMatchObject({ blocked, permission: blocked ? 'deny' : 'allow' });
  expect(outcome.updatedInput).toBeUndefined();
});

test('a change of policy cannot be blocked', () => {
  const outcome = decide('ConfigChange', [refusal], { input: { source: 'policy_settings' } });
  expect([outcome.blocked, rules(outcome)]).toEqual([false, ['block-ignored']]);
});

test('Setup delivers context', () => {
  expect(texts(decide('Setup', [json(own('Setup', { additionalContext: 'ready' }))]).toModel)).toEqual(['ready']);
});

test('the paths to watch add up', () => {
  const replies = [
    ['/a', '/b'],
    ['/b', '/c'],
  ].map((watchPaths) => json(own('CwdChanged', { watchPaths })));
  expect(decide('CwdChanged', replies).watchPaths).toEqual(['/a', '/b', '/c']);
});

test("plain stdout adds to a compaction's instructions", () => {
  expect(decide('PreCompact', [exit(0, 'Keep the plan.\n'), exit(0, 'Keep paths.')]).customInstructions).toBe(
    'Keep the plan.\n\nKeep paths.',
  );
});

describe('WorktreeCreate', () => {
  test('takes the last line of stdout, without colours', () => {
    const outcome = decide('WorktreeCreate', [exit(0, 'Preparing\n\x1b[32m/work/tree\x1b[0m\n\n')]);
    expect(outcome).toMatchObject({ blocked: false, worktreePath: '/work/tree' });
  });

  test('takes worktreePath from a server', () => {
    const reply = json(own('WorktreeCreate', { worktreePath: '/t' }));
    expect(decide('WorktreeCreate', [reply], { handler: { type: 'http' } }).worktreePath).toBe('/t');
  });

  test('says which path and which refusal had no effect', () => {
    const outcome = decide('WorktreeCreate', [refusal, exit(0, '/first'), exit(0, '/second')]);
    expect(outcome).toMatchObject({ blocked: false, worktreePath: '/first', toModel: [] });
    expect(rules(outcome)).toEqual(['block-ignored', 'competing-rewrites']);
  });

  test("obeys a handler's refusal, though another handler gives a path", () => {
    const replies = [json({ decision: 'block' }), json(own('WorktreeCreate', { worktreePath: '/t' }))];
    const outcome = decide('WorktreeCreate', replies, { handler: { type: 'callback' } });
    expect([outcome.blocked, outcome.worktreePath]).toEqual([true, undefined]);
  });

  test.each([exit(1, '/t'), exit(0)])('fails on %j', (reply) => {
    expect(decide('WorktreeCreate', [reply]).blocked).toBe(true);
  });

  test('is left to the host when it has no hooks', () => {
    expect(decide('WorktreeCreate', []).blocked).toBe(false);
  });
});

describe.each(['Elicitation', 'ElicitationResult'])('%s', (event) => {
  const accept = json(own(event, { action: 'accept', content: { board: 'main' } }));

  test('passes an answer on', () => {
    expect(decide(event, [accept])).toMatchObject({ blocked: false, action: 'accept', content: { board: 'main' } });
  });

  test.each([json(own(event, { action: 'decline' }), 1), json(own(event, { content: {} }))])(
    'says that %j is no answer',
    (reply) => {
      const outcome = decide(event, [reply]);
      expect([outcome.blocked, outcome.action, outcome.content]).toEqual([false, undefined, undefined]);
      expect(rules(outcome)).toContain('own-fields-ignored');
    },
  );

  test.each([refusal, json(own(event, { action: 'decline' }))])('declines on %j, whatever others accept', (reply) => {
    const outcome = decide(event, [reply, accept]);
    expect([outcome.blocked, outcome.action, outcome.content]).toEqual([true, 'decline', undefined]);
  });
});

test.each(['TaskCompleted', 'TeammateIdle'])('a failure never blocks %s', (event) => {
  const outcome = decide(event, [exit(1)], { handler: { onFailure: 'block' } });
  expect([outcome.blocked, rules(outcome)]).toEqual([false, ['exit-code', 'on-failure-ignored']]);
});

test.each([
  ['\x07', true],
  ['\x1b]9;Done\x07\x1b]0;title\x1b\\', true],
  ['\x1b]52;c;c2VjcmV0\x07', false],
  ['\x1b]9;Done\x07\x1b[2J', false],
  ['\x1b]9;4;1;50\x07', true],
  ['\x1b]9;7;rm -rf\x07', false],
  ['text', false],
])('the terminal sequence %j is passed on: %s', (terminalSequence, passes) => {
  const outcome = decide('Notification', [json({ terminalSequence })]);
  expect(outcome.terminalSequence).toBe(passes ? terminalSequence : undefined);
  expect(rules(outcome)).toEqual(passes ? [] : ['terminal-sequence-refused']);
});

describe('the classic protocol', () => {
  const protocol = 'classic';

  test('reads stdout only on exit 0', () => {
    const deny = json(own('PreToolUse', { permissionDecision: 'deny' }), 1);
    expect(decide('PreToolUse', [deny]).blocked).toBe(true);
    const outcome = decide('PreToolUse', [deny], { protocol });
    expect([outcome.blocked, rules(outcome)]).toEqual([false, ['stdout-ignored', 'exit-code']]);
  });

  test('denies a permission request on exit 2', () => {
    expect(decide('PermissionRequest', [refusal]).permission).toBeUndefined();
    expect(decide('PermissionRequest', [refusal], { protocol })).toMatchObject({
      permission: 'deny',
      toModel: [{ text: 'no' }],
    });
  });
});
