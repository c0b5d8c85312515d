import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseShell } from '../../src/shell/if-rule/analyse.js';
import { bash, command, hooksOn, project, rules } from '../support/sandbox.js';

async function planOf(event, matcher, handler, input, files = {}) {
  const session = await project(
    { hooks: { [event]: [{ matcher, hooks: [{ ...command('true'), ...handler }] }] } },
    files,
  ).session();
  return session.plan(event, input);
}

test.each([
  ['PreToolUse', 'Edit', {}, 'matcher', 'does not match tool_name "Bash"'],
  ['PreToolUse', 'Bash(', {}, 'invalid-matcher', 'never matches'],
  ['PreToolUse', '', { if: 'Edit(*.ts)' }, 'if', 'is for Edit, not Bash'],
  ['PreToolUse', '', { if: 'Bash(ls' }, 'invalid-if', 'malformed'],
  ['PreToolUse', '', { if: 'Bash(command:ls)' }, 'invalid-if', 'param:value'],
  ['PreToolUse', '', { if: 'Bash(ls) || Bash(rm *)' }, 'invalid-if', 'several rules'],
  ['Stop', '', { if: 'Bash' }, 'if-without-tool', 'no tool call'],
  ['SessionStart', '', { type: 'prompt', prompt: 'x' }, 'unsupported-type', 'prompt hooks do not run'],
])('on %s, matcher %j with %j is left out as %s', async (event, matcher, handler, rule, reason) => {
  const plan = await planOf(event, matcher, handler, { ...bash('ls'), source: 'startup' });
  expect(plan).toMatchObject({ run: [], skipped: [{ rule, reason: expect.stringContaining(reason) }] });
  expect(rules(plan)).toEqual(['matcher', 'if'].includes(rule) ? [] : [rule]);
});

test('policy names the setting that turned a hook off', async () => {
  const plan = await planOf('Stop', '', {}, {}, { 'home/.claude/settings.json': { disableAllHooks: true } });
  expect(plan.skipped[0].reason).toMatch(/disableAllHooks is set in .*settings.json:2:3/);
});

test.each([
  ['case x in a) ls;; esac', 'cannot be analysed: it has a case statement'],
  ['git $ACTION', '$ACTION is unknown until run time'],
  ['cd a && sudo git push origin', 'matches `git push origin`'],
])('the plan says why a rule matches %j', async (line, reason) => {
  expect((await planOf('PreToolUse', '', { if: 'Bash(git push *)' }, bash(line))).run[0].reason).toContain(reason);
});

test('a colon in a command is not the param:value form', async () => {
  expect(
    (await planOf('PreToolUse', '', { if: 'Bash(npm run test:unit)' }, bash('npm run test:unit'))).run,
  ).toHaveLength(1);
});

test.each([
  ['domain:example.com', 'https://EXAMPLE.com:8443/a', true],
  ['domain:example.com', 'https://example.com.other.test/', false],
  ['domain:*.example.com', 'https://docs.example.com/', true],
  ['domain:example.com', 'no url', false],
])('WebFetch(%s) against %s: %s, with a warning that Claude Code differs', async (pattern, url, runs) => {
  const plan = await planOf(
    'PreToolUse',
    '',
    { if: `WebFetch(${pattern})` },
    { tool_name: 'WebFetch', tool_input: { url } },
  );
  expect([plan.run.length, rules(plan)]).toEqual(runs ? [1, ['if-not-honoured']] : [0, []]);
});

test.each([
  ['FileChanged', '.env', { file_path: '/a/b/.env' }, true],
  ['FileChanged', 'Makefile|Justfile', { file_path: '/a/Justfile' }, true],
  ['FileChanged', 'a', { file_path: '/a/b' }, false],
  ['StopFailure', 'rate_limit|overloaded', { error: 'overloaded' }, true],
  ['StopFailure', 'rate_limit, overloaded', { error: 'overloaded' }, false],
  ['Notification', 'idle_prompt, permission_prompt', { notification_type: 'permission_prompt' }, true],
])('on %s the matcher %j against %j: %s', async (event, matcher, input, runs) => {
  expect((await planOf(event, matcher, {}, input)).run).toHaveLength(Number(runs));
});

test.each([
  [{ async: true }, ['twin-disarms']],
  [{ timeout: 5 }, ['twin-differs']],
  [{ shell: 'bash' }, []],
])('a twin with %j is reported as %j', async (difference, expected) => {
  const plan = await planOf('PreToolUse', '', difference, bash('ls'), {
    'home/.claude/settings.json': hooksOn('PreToolUse', command('true')),
  });
  expect(plan).toMatchObject({ run: [{ hook: { source: { kind: 'project' } } }], skipped: [{ rule: 'duplicate' }] });
  expect(rules(plan)).toEqual(expected);
});

test('no shell line makes the analysis throw, and a push at its start is never missed', () => {
  const token = fc.constantFrom(
    ...'; && | ( ) { } $( ` " \' \\ < > << $X ${ if then fi for do done sudo ls A=1 # [[ ]]'.split(' '),
    ' ',
    '\n',
  );
  const property = fc.property(fc.array(token, { maxLength: 12 }), (tokens) => {
    const { commands, unanalysable } = analyseShell(`git push\n${tokens.join('')}`);
    expect(unanalysable !== undefined || commands.includes('git push')).toBe(true);
  });
  fc.assert(property, { numRuns: 3000 });
});

test.each(['$('.repeat(1000), `${'sudo '.repeat(1000)}ls`])(
  'a hostile line cannot be analysed, so every guard runs: %#',
  (line) => {
    expect(analyseShell(line).unanalysable).toBeDefined();
  },
);
