// What .claude/hooks.ts does inside real Claude Code, as commands and resident.
import assert from 'node:assert';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { converse, transcriptEntries } from '../../test/conformance/lib/reference.mjs';
import { markersIn } from '../../test/conformance/lib/sandbox.mjs';
import { bash, call, DONE, inProject } from '../lib/sdk-project.mjs';

const HOOKS = `import { execSync } from 'node:child_process';
import { block, context, deny, on, rewrite } from 'hookwright/sdk';

export default [
  on('SessionStart', () => context('MK_START')),
  on('UserPromptSubmit', () => context('MK_PROMPT')),
  on('PreToolUse', { matcher: 'Bash' }, ({ tool_input }) => {
    console.log('noise');
    execSync('echo more noise', { stdio: 'inherit' });
    if (tool_input.command === 'touch original') return rewrite({ command: 'touch rewritten' });
  }),
  on('PreToolUse', { matcher: 'Bash' }, () => { throw new Error('MK_THROWN'); }),
  on('PreToolUse', { matcher: 'Bash', onFailure: 'block' }, ({ tool_input }) => {
    if (tool_input.command === 'touch rewritten') return context('MK_CHAINED');
    if (tool_input.command.includes('forbidden')) return deny('MK_DENIED');
  }),
  on('PreToolUse', { matcher: 'Write' }, ({ tool_input }) => rewrite({ content: tool_input.content.toUpperCase() })),
  on('Stop', ({ stop_hook_active }) => (stop_hook_active ? undefined : block('MK_GATE'))),
];`;
const LONG_TEXT = 'é'.repeat(400_000);

async function takesEffect(...flags) {
  const write = ({ box }) => call('Write', { file_path: `${box.project}/long`, content: LONG_TEXT });
  const script = [bash('touch forbidden'), bash('touch original'), DONE, write];
  await inProject({ '.claude/hooks.ts': HOOKS }, script, async ({ box, cli, made, seenBy }) => {
    cli('install', '--trust', ...flags);
    await converse(box, { steps: ['go'] });
    assert.deepEqual(seenBy(0), ['MK_PROMPT', 'MK_START']);
    assert.ok(seenBy(1).includes('MK_DENIED') && !made('forbidden'), 'the deny');
    assert.ok(made('rewritten') && !made('original'), 'the rewrite');
    assert.ok(seenBy(2).includes('MK_CHAINED'), 'context from a handler that saw the rewrite');
    assert.ok(!seenBy(2).includes('MK_GATE') && seenBy(3).includes('MK_GATE'), 'the Stop gate');
    assert.ok(fs.readFileSync(`${box.project}/long`, 'utf8') === LONG_TEXT.toUpperCase(), 'a large event and reply');
    const toUser = transcriptEntries(box).filter(({ attachment }) => attachment?.type === 'hook_system_message');
    assert.deepEqual(markersIn(toUser), ['MK_THROWN']);
    console.log(`ok    deny, rewrite, context and a Stop gate after: install ${flags.join(' ')}`);
  });
}

async function outlivesItsServer() {
  let conversations;
  const kill = async ({ cli }) => {
    const status = cli('serve', '--status');
    conversations = status.conversations;
    process.kill(status.pid, 'SIGKILL');
    await sleep(200);
    return bash('touch unguarded');
  };
  const write = ({ box }) => call('Write', { file_path: `${box.project}/open`, content: 'a' });
  const script = [kill, write, DONE, bash('touch later')];
  await inProject({ '.claude/hooks.ts': HOOKS }, script, async ({ box, cli, made }) => {
    cli('install', '--trust', '--resident', '--idle', '1');
    await converse(box, { steps: ['go', 'again'] });
    assert.equal(conversations, 1);
    assert.ok(!made('unguarded'), 'a guard stays closed');
    assert.ok(made('open'), 'other handlers fail open');
    assert.ok(made('later'), 'the server is back by the next prompt');
    for (let tries = 0; tries < 50 && cli('serve', '--status').running; tries++) await sleep(200);
    assert.ok(!cli('serve', '--status').running, 'it exits after the conversation');
    console.log('ok    a killed server: guards stay closed, it comes back, and it exits after the conversation');
  });
}

await takesEffect();
await takesEffect('--scope', 'project');
await takesEffect('--resident');
await outlivesItsServer();
