// Gemini CLI's full screen, on a real terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { command, own, settings, when } from '../../hooks.mjs';
import { startModel } from '../../model.mjs';
import { addNote, edit, LONG_REPLY, read, SETTINGS, shell, write } from './calls.mjs';

// Node cannot open a pseudo-terminal by itself.
const RELAY = 'import pty, sys; pty.spawn(["sh", "-c", "stty rows 50 cols 160; exec \\"$@\\"", "sh", *sys.argv[1:]])';
const PATIENCE_MS = 90_000;

/** Each step waits until the screen shows a text or a condition holds, and then types a line. */
async function converseOnScreen(agent, box, calls, steps) {
  const model = await startModel(calls);
  const { argv, env } = agent.start({ box, url: model.url, hasMcp: true });
  const tap = `--require ${path.join(import.meta.dirname, '../../tap.cjs')}`;
  const child = spawn('python3', ['-c', RELAY, ...argv], {
    cwd: box.project,
    env: { ...box.env, ...env, NODE_OPTIONS: tap, TERM: 'xterm-256color' },
    timeout: PATIENCE_MS * 3,
  });
  const ended = once(child, 'exit');
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += stripVTControlCharacters(text);
  });
  try {
    for (const [awaited, line] of steps) {
      const isDue = typeof awaited === 'string' ? () => screen.includes(awaited) : awaited;
      for (const deadline = Date.now() + PATIENCE_MS; !isDue(); await sleep(100))
        if (Date.now() > deadline) throw new Error(`Waited in vain for ${awaited}:\n${screen.slice(-3000)}`);
      // Keys that come too close together count as pasted text.
      for (const keys of [line, '\r']) {
        await sleep(1500);
        child.stdin.write(keys);
      }
    }
    await ended;
  } finally {
    child.kill();
    model.close();
  }
  return { screen, saw: (marker) => model.requests.some(({ text }) => text.includes(marker)) };
}

const asks = (reason) => own('PreToolUse', { permissionDecision: 'ask', permissionDecisionReason: reason });

export const TERMINAL = {
  name: 'terminal',
  files: {
    'a.txt': 'one\n',
    [SETTINGS]: settings(
      [
        ['SessionStart', 'clear', command('echo MK_CLEARED')],
        ['PreToolUse', 'Bash', when({ touch: asks('MK_SHELL') })],
        ...['Read', 'Write', 'Edit'].map((tool) => ['PreToolUse', tool, command(asks(`MK_${tool}`))]),
        ['PreToolUse', 'mcp__.*', command(asks('MK_MCP'))],
      ],
      ['Notification', 'PermissionRequest', 'PostToolUseFailure', 'PreCompact', 'PostCompact', 'Stop', 'SessionEnd'],
    ),
  },
  async play({ agent, box, converse }) {
    const calls = [shell('touch asked'), read('a.txt'), write('b.txt', 'x'), edit('a.txt', 'one', 'two')];
    const count = (event) => box.seen(event).length;
    const dialog = (number) => () => count('Notification') === number;
    const stop = (number) => () => count('Stop') === number;
    const { screen, saw } = await converseOnScreen(
      agent,
      box,
      [...calls, addNote('x'), shell('echo broken; exit 3'), { ...LONG_REPLY, tokens: 100_000 }],
      [
        ['Type your message', 'MAIN_TASK'],
        ...calls.map((_, index) => [dialog(index + 1), '']),
        [stop(1), '/compress'],
        ['compressed', 'NEXT_TASK'],
        [stop(2), '/clear'],
        [() => count('SessionEnd') === 1, 'LAST_TASK'],
        [stop(3), '/quit'],
      ],
    );
    const fieldOf = (event, field) =>
      box
        .seen(event)
        .map((input) => input[field])
        .join();
    const [ends, requests] = [fieldOf('SessionEnd', 'reason'), fieldOf('PermissionRequest', 'tool_name')];
    const resumed = await converse([shell('touch unattended')], { flags: ['--resume', 'latest'] });
    return {
      'an ask is put to the user with its reason, even under --yolo':
        ['MK_SHELL', 'MK_Read', 'MK_Write', 'MK_Edit'].every((reason) => screen.includes(reason)) &&
        fieldOf('Notification', 'notification_type') === calls.map(() => 'permission_prompt').join(),
      'after a yes the call runs': box.has('asked') && box.has('b.txt') && box.read('a.txt') === 'two\n',
      'PermissionRequest fires once for each': requests === 'Bash,Read,Write,Edit,mcp__my-notes__add-note',
      'an ask that Gemini would skip refuses': !box.has('notes.txt') && saw('MK_MCP'),
      'a failed command is a failure': fieldOf('PostToolUseFailure', 'error') === 'Exit code 3\nbroken',
      '/compress is a manual compaction':
        fieldOf('PreCompact', 'trigger') === 'manual' && fieldOf('PostCompact', 'trigger') === 'manual',
      'context after /clear arrives': saw('MK_CLEARED'),
      'each end fires once, with its reason': ends === 'clear,prompt_input_exit',
      'resumed without a terminal, an ask refuses': !box.has('unattended') && resumed.saw('MK_SHELL'),
    };
  },
};
