// Compiled by types.test.ts. Each expected error must be one, and nothing else may be.
import { createEngine } from '../../src/index.js';
import {
  allow,
  ask,
  block,
  context,
  defer,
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

const sound = [
  on('PreToolUse', { matcher: 'Bash', if: 'Bash(git *)', onFailure: 'block' }, ({ tool_input }, { cwd, signal }) => {
    if (tool_input.command.includes(cwd) || signal.aborted) return deny('No.');
    if (tool_input.timeout) return [allow(), rewrite({ timeout: 5 }), context('Shortened.')];
    return tool_input.description ? ask() : undefined;
  }),
  on('PreToolUse', { matcher: 'Edit|Write' }, async (input) => {
    if (input.tool_name === 'Write') return rewrite({ content: input.tool_input.content.trim() });
    if (input.tool_input.old_string === input.tool_input.file_path) return defer();
  }),
  on('PreToolUse', { matcher: 'Read, Edit' }, ({ tool_input }) => deny(tool_input.file_path)),
  on('PreToolUse', { matcher: 'mcp__.*' }, ({ tool_input }) => rewrite({ anything: tool_input.other })),
  on('PreToolUse', ({ tool_name }) => halt(tool_name)),
  on('PostToolUse', { matcher: 'Bash' }, ({ tool_response }) => replaceOutput({ stdout: tool_response.stdout.trim() })),
  on('PostToolUse', () => block('Lint failed.')),
  on('PermissionRequest', () => allow()),
  on('Stop', { timeout: 5 }, ({ stop_hook_active }) => (stop_hook_active ? undefined : block('Test first.'))),
  on('SessionStart', { matcher: 'startup' }, ({ source }) => [context(source), set({ watchPaths: ['.env'] })]),
  on('Elicitation', () => set({ action: 'accept', content: { name: 'a' } })),
  on('PreCompact', () => instructions('Keep the plan.')),
  on('Notification', (input) => message(input.message)),
  on('SessionEnd', async () => {}),
];
register((await createEngine({ projectDir: '.', trusted: true })).session(), [sound]);

// @ts-expect-error no such event
on('PreToolCall', () => {});
// @ts-expect-error the tool has run
on('PostToolUse', () => deny('No.'));
// @ts-expect-error the tool has run
on('PostToolUse', { matcher: 'Bash' }, () => rewrite({ command: 'ls' }));
// @ts-expect-error a stop is blocked, not denied
on('Stop', async () => deny('No.'));
// @ts-expect-error nothing to allow
on('UserPromptSubmit', () => allow());
// @ts-expect-error it delivers no context
on('Notification', () => context('Hello.'));
// @ts-expect-error it cannot be blocked
on('SessionStart', () => block('No.'));
// @ts-expect-error it cannot stop the agent
on('SessionEnd', () => halt('No.'));
// @ts-expect-error the user is being asked already
on('PermissionRequest', () => ask());
// @ts-expect-error it ignores "decision"
on('PermissionRequest', () => block('No.'));
// @ts-expect-error an ask would refuse
on('PreSkillShellCommand', () => ask());
// @ts-expect-error one wrong reply in a list
on('Stop', () => [context('a'), allow()]);
// @ts-expect-error Bash has no such field
on('PreToolUse', { matcher: 'Bash' }, ({ tool_input }) => deny(tool_input.file_path));
on('PreToolUse', { matcher: 'Edit|MultiEdit|Write' }, ({ tool_input }) => deny(tool_input.file_path));
on('PreToolUse', { matcher: 'MultiEdit' }, ({ tool_input }) => deny(tool_input.edits[0]?.new_string ?? ''));
on('PostToolUse', { async: true }, (_, { state, checkout }) => {
  const count: number = state.update<number>('count', (old = 0) => old + 1);
  return context(`${checkout} ${count} ${state.get<string[]>('files')?.join()}`);
});
// @ts-expect-error only Write has it
on('PreToolUse', { matcher: 'Edit|Write' }, ({ tool_input }) => deny(tool_input.content));
// @ts-expect-error a pattern can match any tool
on('PreToolUse', { matcher: 'Bash|mcp__.*' }, ({ tool_input }) => deny(tool_input.command));
// @ts-expect-error a command is a string
on('PreToolUse', { matcher: 'Bash' }, () => rewrite({ command: 1 }));
// @ts-expect-error a misspelt field
on('PreToolUse', { matcher: 'Bash' }, () => rewrite({ comand: 'ls' }));
// @ts-expect-error a field of another event
on('Stop', () => set({ sessionTitle: 'a' }));
// @ts-expect-error JSON that the protocol does not have
on('Stop', () => ({ decision: 'deny' }));
// @ts-expect-error a field of another event
on('Stop', ({ prompt }) => block(prompt));
// @ts-expect-error it ignores matchers
on('UserPromptSubmit', { matcher: 'a' }, () => {});
// @ts-expect-error it has no tool call
on('Stop', { if: 'Bash(ls)' }, () => {});
// @ts-expect-error it never fails closed
on('Stop', { onFailure: 'block' }, () => {});
