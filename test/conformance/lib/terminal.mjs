// Drives Claude Code's interactive mode in a tmux server of its own, and reports what the screen showed.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { commandFor, QUIET } from './reference.mjs';

export async function until(condition, limitMs = 15_000) {
  for (const end = Date.now() + limitMs; Date.now() < end; await sleep(200)) if (await condition()) return true;
  return false;
}

/** The first-run questions, answered in the case's temporary home. */
export function skipFirstRun(box, trusted = true) {
  const folder = box.env.CLAUDE_CONFIG_DIR ?? box.env.HOME;
  const file = `${folder}/.claude.json`;
  const state = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  const projects = { ...state.projects };
  const project = fs.realpathSync(box.project);
  if (trusted) projects[project] = { ...projects[project], hasTrustDialogAccepted: true };
  const customApiKeyResponses = { approved: [box.env.ANTHROPIC_API_KEY], rejected: [] };
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(
    file,
    JSON.stringify({ ...state, hasCompletedOnboarding: true, theme: 'dark', customApiKeyResponses, projects }),
  );
}

/** `drive(terminal)` plays the user. `screens` holds every distinct screen, since notices come and go. */
export async function inTerminal(box, { drive, flags = [], env = {}, liveManaged, trusted }) {
  skipFirstRun(box, trusted);
  const options = { cwd: box.project, env: { ...box.env, ...QUIET, LANG: 'C.UTF-8', ...env } };
  const tmux = async (...args) =>
    (await promisify(execFile)('tmux', ['-S', `${box.root}/tmux`, '-f', '/dev/null', ...args], options)).stdout;
  await tmux(
    'new-session',
    '-d',
    '-x',
    '200',
    '-y',
    '70',
    'env',
    '-u',
    'TMUX',
    '-u',
    'TMUX_PANE',
    ...commandFor(box, liveManaged),
    '--permission-mode',
    'default',
    ...flags,
    ';',
    'set',
    'remain-on-exit',
    'on',
  );
  const [server, program] = (await tmux('display', '-p', '#{pid} #{pane_pid}')).trim().split(' ').map(Number);
  const screens = [];
  const screen = async () => {
    const text = (await tmux('capture-pane', '-p', '-J', '-S', '-200')).replace(/\s+\n/g, '\n').trim();
    if (text !== screens.at(-1)) screens.push(text);
    return text;
  };
  const terminal = {
    screen,
    shows: (pattern, limitMs) => until(async () => pattern.test(await screen()), limitMs),
    watch: (ms) => sleep(ms),
    press: (...keys) => tmux('send-keys', ...keys),
    async type(text) {
      await tmux('send-keys', '-l', text);
      await sleep(400);
      await tmux('send-keys', 'Enter');
    },
  };
  const watcher = setInterval(() => screen().catch(() => {}), 400);
  const ended = async () => (await tmux('display', '-p', '#{pane_dead}')).trim() === '1';
  try {
    await drive(terminal);
    await screen();
  } finally {
    clearInterval(watcher);
    if (!(await ended())) process.kill(program, 'SIGTERM');
    if (!(await until(ended, 4000))) process.kill(program, 'SIGKILL');
    process.kill(server, 'SIGTERM');
  }
  return { screens };
}

/** `converse`, at a terminal: each prompt is typed once the screen has come to rest, and dialogs are answered on the way. */
export async function converseInTerminal(box, { steps, onPermission, ...options }) {
  const seen = { lines: [], stderr: '', timedOut: false };
  const drive = async (terminal) => {
    const rest = async () => {
      let last = { text: '', at: Date.now() };
      const rested = await until(async () => {
        // The bullet of a waiting tool call blinks.
        const text = (await terminal.screen()).replaceAll('●', ' ');
        if (text !== last.text) last = { text, at: Date.now() };
        return Date.now() - last.at > 2000 && !/esc to interrupt/.test(text);
      }, 30_000);
      seen.timedOut ||= !rested;
      if (/Yes, add it/.test(last.text))
        await terminal
          .press('Down')
          .then(() => sleep(500))
          .then(() => terminal.press('Enter'));
      else if (/Yes, for this session/.test(last.text)) await terminal.press('Enter');
      else if (!/Do you want to proceed\?/.test(last.text)) return;
      else
        await answer(
          await onPermission?.({ decision_reason_type: /\bhook\b.*confirmation/i.test(last.text) ? 'hook' : 'other' }),
        );
      await rest();
    };
    const answer = async (response) => {
      if (!/Do you want to proceed\?/.test(await terminal.screen())) return;
      await terminal.press(response?.behavior === 'deny' ? 'Escape' : 'Enter');
    };
    seen.timedOut = !(await terminal.shows(/❯|Pane is dead/, 30_000));
    await rest();
    for (const step of steps) {
      if (typeof step === 'string') await terminal.type(step).then(rest);
      else await step(seen, terminal);
    }
  };
  return Object.assign(seen, await inTerminal(box, { ...options, drive }));
}
