import { expect, test } from 'vitest';
import { decide, exit, json } from '../support/replies.js';
import { own } from '../support/sandbox.js';

const pre = (fields) => own('PreToolUse', fields);
const deny = JSON.stringify(pre({ permissionDecision: 'deny' }));

test.each([
  [
    'PreToolUse',
    json({ permissionDecision: 'deny' }),
    'misplaced-field',
    '"hookEventName":"PreToolUse","permissionDecision":"deny"',
  ],
  ['PreToolUse', json({ decision: 'deny' }), 'invalid-output', '"permissionDecision":"deny"'],
  ['PreToolUse', json(pre({ permissionDecision: 'block' })), 'invalid-output', '"allow" or "deny"'],
  ['PreToolUse', json(pre({ permisionDecision: 'deny' })), 'unknown-field', 'Did you mean "permissionDecision"?'],
  ['PreToolUse', json({ reason: null }), 'invalid-output', 'must be a string, not null'],
  ['PreToolUse', exit(0, deny.slice(0, -1)), 'broken-json', 'never closed'],
  ['PreToolUse', exit(0, `${deny}\ndone`), 'stray-text', 'after the JSON, on line 2'],
  ['PreToolUse', exit(1, '', 'not allowed'), 'exit-code', 'Only exit 2 blocks'],
  ['PreToolUse', json({}, 1, 'Traceback'), 'exit-code-ignored', 'exited with code 1'],
  ['PreToolUse', exit(2, 'not allowed'), 'stdout-ignored', 'stderr'],
  ['PreToolUse', exit(0, 'careful'), 'stdout-ignored', 'additionalContext'],
  ['PreToolUse', exit(0, '', 'careful'), 'stderr-ignored', 'systemMessage'],
  ['PreToolUse', json(pre({ permissionDecision: 'allow' }), 2, 'no'), 'permission-overruled', 'Exit 0'],
  ['PreToolUse', exit(2, '', 'sh: 1: Syntax error: "(" unexpected'), 'shell-syntax', '/bin/sh'],
  ['Stop', json(own('Stop', { decision: 'block' })), 'misplaced-field', '{"decision":"block"'],
  ['Stop', json({ stopReason: 'enough' }), 'reason-ignored', '"continue": false'],
  ['PostToolUse', json(own('PostToolUse', { permissionDecision: 'deny' })), 'foreign-field', '"decision":"block"'],
  ['PostToolUse', json(own('PostToolUse', { updatedToolOutput: 'x' })), 'tool-output-shape', 'stdout, stderr'],
  ['PermissionRequest', exit(2, '', 'no'), 'block-ignored', '"behavior":"deny"'],
  ['Notification', json(own('Notification', { additionalContext: 'x' })), 'context-ignored', 'SessionStart'],
  ['PreCompact', json(own('PreCompact', {})), 'invalid-output', 'Remove hookSpecificOutput'],
])('on %s, %j is reported as %s with its place and fix', (event, reply, rule, advice) => {
  const found = decide(event, [reply]).diagnostics.find((diagnostic) => diagnostic.rule === rule);
  expect(found).toMatchObject({ file: 'settings.json', line: 1, fix: expect.any(String) });
  expect(`${found.message} ${found.fix}`).toContain(advice);
});

test.each([
  exit(0),
  json({}),
  json(pre({ permissionDecision: 'deny', permissionDecisionReason: 'no' })),
  exit(2, '', 'no'),
])('a sound reply raises nothing: %j', (reply) => expect(decide('PreToolUse', [reply]).diagnostics).toEqual([]));

test('of two rewrites the last in configuration order wins, and the other is told', () => {
  const outcome = decide(
    'PreToolUse',
    ['a', 'b'].map((command) => json(pre({ updatedInput: { command } }))),
  );
  expect(outcome.updatedInput).toEqual({ command: 'b' });
  expect(outcome.diagnostics).toMatchObject([{ rule: 'competing-rewrites', line: 1 }]);
});

test('a deny beats an allow on a permission request, and takes its rewrite along', () => {
  const allow = { behavior: 'allow', updatedInput: { command: 'pwd' }, updatedPermissions: [{ type: 'setMode' }] };
  const outcome = decide(
    'PermissionRequest',
    [allow, { behavior: 'deny', message: 'no' }].map((decision) => json(own('PermissionRequest', { decision }))),
  );
  expect([outcome.permission, outcome.updatedInput, outcome.updatedPermissions]).toEqual([
    'deny',
    undefined,
    undefined,
  ]);
  expect(outcome.diagnostics[0].rule).toBe('permission-conflict');
});

test('a reply that nests too deep is refused', () => {
  const deep = `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
  expect(decide('Stop', [exit(0, deep)]).diagnostics).toMatchObject([{ rule: 'output-too-deep' }]);
});
