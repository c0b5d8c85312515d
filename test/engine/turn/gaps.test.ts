import { expect, test } from 'vitest';
import { command, project } from '../../support/sandbox.js';
import { call, openHost } from './host.js';

const guarded = (more = {}) =>
  project({ hooks: { PreToolUse: [{ matcher: 'Bash|Write', hooks: [command('cat > /dev/null')] }] }, ...more });
const LS = { command: 'ls' };

test.each([
  ['an unmapped bash', {}, call('bash', LS), /bash has no mapping, so hooks for Bash/],
  ['an unmapped write_file', {}, call('write_file', { path: 'a' }), /write_file has no mapping, so hooks for Write/],
  ['an unmapped tool that takes a command', {}, call('do_it', LS), /do_it has no mapping/],
  ['a mapping to bash', { tools: { sh: { name: 'bash' } } }, call('sh', LS), /mapped to "bash".*name: "Bash"/],
  [
    'a mapping without the command',
    { tools: { sh: { name: 'Bash' } } },
    call('sh', { line: 'ls' }),
    /"command".*has: line/,
  ],
  [
    'a misspelt field',
    { tools: { sh: { name: 'Bash', fields: { lin: 'command' } } } },
    call('sh', { line: 'ls' }),
    /has: line/,
  ],
  [
    'a misspelt key',
    { tools: { sh: { name: 'Bash', feilds: {} } } },
    call('sh', LS),
    /"feilds".*Did you mean "fields"/,
  ],
  ['a misspelt tool', { tools: { deploy_ap: { name: 'Bash' } } }, call('deploy_app', {}), /"deploy_ap" has one/],
  ['swapped letters', { tools: { sh: { name: 'Bsah' } } }, call('sh', LS), /mapped to "Bsah".*name: "Bash"/],
  ['a matcher for a name', { tools: { put: { name: 'Write|Edit' } } }, call('put', {}), /name: "Write"/],
  ['a command in a list', {}, call('Bash', { command: ['ls'] }), /Make a text of it/],
  [
    'a Write whose text is not its content',
    { tools: { put: { name: 'Write', fields: { path: 'file_path', text: 'contents' } } } },
    call('put', { path: 'a', text: 'b' }),
    /without a text in "content"/,
  ],
  ['a split that is given with the call', {}, call('put', {}, { calls: [] }), /"calls".*as a mapping in "tools"/],
  ['a split into nothing', { tools: { patch: { calls: () => [] } } }, call('patch', {}), /gave nothing/],
  ['a misspelt session option', { rule: () => 'deny' }, call('Bash', LS), /"rule".*Did you mean "rules"/],
  ['mappings in a Map', { tools: new Map([['x', { name: 'Bash' }]]) }, call('x', {}), /"tools".*Map/],
  ["an engine's option", { trusted: true }, call('Bash', LS), /Give it to createEngine/],
  ['a misspelt option of the call', {}, call('Bash', LS, { aprove: () => true }), /Did you mean "approve"/],
])('%s is told once, and the call still runs', async (_, options, request, warning) => {
  const { session, warnings } = await openHost(guarded(), options);
  expect([(await session.runTool(request)).status, (await session.runTool(request)).status]).toEqual(['ok', 'ok']);
  expect(warnings()).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [{ tools: { bash: { name: 'Bash' }, edit: { name: 'MultiEdit' } } }, call('bash', LS)],
  [{ tools: { exec: { name: 'exec' } } }, call('exec', LS)],
  [{ tools: { patch: { calls: () => [{ name: 'Edit', input: { file_path: 'a' } }] } } }, call('patch', {})],
  [{}, call('mcp__shell__bash', LS)],
  [{}, call('read_file', { path: 'a' })],
  [{}, call('Grep', { pattern: 'a' }, { type: 'tool_use', index: 0 })],
])('a sound set-up is not warned of: %#', async (options, request) => {
  const { session, warnings } = await openHost(guarded(), options);
  await session.runTool(request);
  expect(warnings()).toEqual([]);
});

test.each([
  [{ tools: {} }, /Give it to engine.session/],
  [{ setings: '{}' }, /Did you mean "settings"/],
  [{ sources: { projects: false } }, /Did you mean "project"/],
  [{ sources: { project: Buffer.from('{}') } }, /"project".*Buffer/],
  [{ salvage: 'yes' }, /"salvage".*string/],
])('the engine option %j is in its diagnostics, and is told to a session', async (options, warning) => {
  const { engine, warnings } = await openHost(guarded(), {}, options);
  expect([engine.diagnostics.length, warnings()]).toEqual([1, [expect.stringMatching(warning)]]);
});

test('permission rules in settings are said to be ignored, unless the host applies them', async () => {
  const box = guarded({ permissions: { allow: ['Read'], deny: ['Bash(rm *)'], ask: [] } });
  for (const [appliesPermissions, expected] of [
    [false, [expect.stringMatching(/settings\.json:\d+.*permissions\.deny/)]],
    [true, []],
  ]) {
    const { session, warnings } = await openHost(box, {}, { appliesPermissions });
    await session.runTool(call('Bash', LS));
    await session.submitPrompt('Go.');
    expect(warnings()).toEqual(expected);
  }
});
