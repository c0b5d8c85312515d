import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { ToolView } from '../../../src/engine/turn/mapping.js';
import { command, own, project, sandbox } from '../../support/sandbox.js';

const tools = { write_file: { name: 'Write', fields: { path: 'file_path', text: 'content' } } };
const view = new ToolView('write_file', tools, { cwd: '/work', homeDir: '/home/me' });

it("lets a guard on Edit|Write see and block a host's own tool", async () => {
  const guard = command('cat > seen.json; echo protected >&2; exit 2', { if: 'Write(.env)' });
  const box = project({ hooks: { PreToolUse: [{ matcher: 'Edit|Write', hooks: [guard] }] } });
  const session = await box.session({}, { tools });
  const execute = vi.fn();
  const result = await session.runTool({ name: 'write_file', input: { path: '.env', text: 'a' }, execute });
  expect(result).toMatchObject({ status: 'denied', text: 'protected' });
  expect(execute).not.toHaveBeenCalled();
  const { tool_name, tool_input } = JSON.parse(box.read('project/seen.json'));
  expect([tool_name, tool_input]).toEqual(['Write', { file_path: box.path('project/.env'), content: 'a' }]);
});

it("hands a rewrite to the tool and the rules in the host's terms", async () => {
  const rules = vi.fn();
  const session = await sandbox().session({}, { tools, rules });
  session.on('PreToolUse', ({ tool_input }) =>
    own('PreToolUse', { updatedInput: { file_path: `${tool_input.file_path}.new`, content: 'b' } }),
  );
  const { output } = await session.runTool({ name: 'write_file', input: { path: 'a', text: 'a' }, execute: (x) => x });
  expect(output).toEqual({ path: 'a.new', text: 'b' });
  expect(rules.mock.lastCall[0]).toMatchObject({ name: 'write_file', input: output });
});

it('converts input and output with functions', async () => {
  const sh = {
    name: 'Bash',
    input: {
      toHooks: ({ line }) => ({ command: line }),
      fromHooks: (seen, given) => ({ ...given, line: seen.command }),
    },
    output: { toHooks: (stdout) => ({ stdout, stderr: '' }), fromHooks: ({ stdout }) => stdout },
  };
  const session = await sandbox().session({}, { tools: { sh } });
  session.on('PreToolUse', ({ tool_input }) =>
    own('PreToolUse', { updatedInput: { command: `${tool_input.command} -l` } }),
  );
  session.on('PostToolUse', ({ tool_response }) =>
    own('PostToolUse', { updatedToolOutput: { ...tool_response, stdout: tool_response.stdout.toUpperCase() } }),
  );
  const execute = ({ line, dir }) => `${line} in ${dir}`;
  expect((await session.runTool({ name: 'sh', input: { line: 'ls', dir: 'a' }, execute })).text).toBe('LS -L IN A');
});

it.each([
  ['a/../.env', '/work/.env'],
  ['~/.ssh/id', '/home/me/.ssh/id'],
  ['/etc/../tmp/감마', '/tmp/감마'],
])('shows the path %s as %s', (path, file_path) => {
  expect(view.inputToHooks({ path })).toEqual({ file_path });
});

it('keeps a model from showing the guard another path', () => {
  expect(view.inputToHooks({ path: '.env', file_path: '/harmless' })).toEqual({ file_path: '/work/.env' });
});

it('makes the path absolute for a tool that has a built-in name already, and leaves other tools alone', () => {
  const seen = (name) => new ToolView(name, tools, { cwd: '/work', homeDir: '/' }).inputToHooks({ file_path: 'a' });
  expect(seen('Read')).toEqual({ file_path: '/work/a' });
  expect(seen('constructor')).toEqual({ file_path: 'a' });
});

it('gives back the very input when a rewrite changes nothing', () => {
  const path = fc.oneof(fc.string(), fc.constantFrom('~', '~/a', './a', '../a', '/a//b/'));
  fc.assert(
    fc.property(fc.record({ path, text: fc.string(), mode: fc.nat() }), (input) => {
      expect(view.inputFromHooks(view.inputToHooks(input), input)).toEqual(input);
    }),
  );
});

it.each([
  ['a promise', async ({ cmd }) => ({ command: cmd })],
  ['nothing', () => {}],
])('refuses a call whose mapping returns %s, which no guard could match', async (_, toHooks) => {
  const session = await sandbox().session({}, { tools: { sh: { name: 'Bash', input: { toHooks } } }, onNotice() {} });
  const result = await session.runTool({ name: 'sh', input: { cmd: 'rm x' }, execute: () => 'ran' });
  expect(result).toMatchObject({ status: 'denied', error: { message: expect.stringContaining('"toHooks"') } });
});
