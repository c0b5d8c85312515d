// Where Hookwright does more than Claude Code, the command line must not let a hook author take it for the same.
import { expect, test } from 'vitest';
import { command, hooksOn, prints, project } from '../support/sandbox.js';

test('a WebFetch rule blocks here, and run, test and check say that it is dead in Claude Code', async () => {
  const fetch = { tool_name: 'WebFetch', tool_input: { url: 'https://example.com/', prompt: 'Read' } };
  const scenario = { name: 'refuses', tool: 'WebFetch', tool_input: fetch.tool_input, expect: { blocked: true } };
  const box = project(hooksOn('PreToolUse', command('echo No. >&2; exit 2', { if: 'WebFetch(domain:example.com)' })), {
    'project/.claude/fetch.hooks.yaml': { scenarios: [scenario] },
  });
  const [run, tested, checked] = await Promise.all([
    box.cli(['run'], { stdin: JSON.stringify({ hook_event_name: 'PreToolUse', ...fetch }) }),
    box.cli(['test']),
    box.cli(['check']),
  ]);
  for (const { stdout } of [run, tested, checked]) expect(stdout).toContain('"if": "WebFetch"');
  expect([tested.code, checked.code]).toEqual([0, 1]);
});

test('run does not claim that the user sees a message that Claude Code drops', async () => {
  const box = project(hooksOn('Notification', prints({ systemMessage: 'Coffee is ready' })));
  const { stdout } = await box.cli(['run', 'Notification']);
  expect(stdout).toContain('Coffee is ready');
  expect(stdout).not.toContain('The user sees');
});
