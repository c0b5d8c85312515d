// Drives Claude Code's public command line through one scripted conversation and reports what could be seen of it.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';

export const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
  DISABLE_ERROR_REPORTING: '1',
};
const FLAGS = [
  '-p',
  '--verbose',
  '--input-format',
  'stream-json',
  '--output-format',
  'stream-json',
  '--include-hook-events',
  '--permission-prompt-tool',
  'stdio',
  '--permission-mode',
  'default',
];

// A private mount namespace shows the case's managed folder at the fixed place where the reference looks for it.
const WITH_MANAGED =
  'mkdir -p "$0/etc/claude-code" && cp -r "$0/managed/." "$0/etc/claude-code" ' +
  '&& mount -t overlay overlay -o "lowerdir=$0/etc:/etc" /etc && exec "$@"';
// The same, for a case that changes its managed settings while the session runs.
const WITH_LIVE_MANAGED =
  'mkdir -p "$0/etc/claude-code" && mount -t overlay overlay -o "lowerdir=$0/etc:/etc" /etc ' +
  '&& mount --bind "$0/managed" /etc/claude-code && exec "$@"';

export function commandFor(box, liveManaged) {
  const binary = process.env.CLAUDE_BIN;
  if (!liveManaged && !fs.readdirSync(`${box.root}/managed`).length) return [binary];
  return ['/usr/bin/unshare', '-m', 'sh', '-c', liveManaged ? WITH_LIVE_MANAGED : WITH_MANAGED, box.root, binary];
}

/**
 * `steps` are prompts, control requests or functions, each taken once the one before has finished; null waits out one turn.
 * `onPermission` and `onElicitation` answer as the user would.
 */
export function converse(box, { steps, flags = [], env = {}, liveManaged, onPermission, onElicitation, onLine }) {
  const [program, ...args] = commandFor(box, liveManaged);
  const child = spawn(program, [...args, ...FLAGS, ...flags], {
    cwd: box.project,
    env: { ...box.env, ...QUIET, ...env },
  });
  const seen = { lines: [], stderr: '', timedOut: false };
  const pending = [...steps];
  let waiting = false;
  const send = (message) => child.stdin.writable && child.stdin.write(`${JSON.stringify(message)}\n`);
  const next = async () => {
    waiting = false;
    while (typeof pending[0] === 'function') await pending.shift()(seen);
    const step = pending.shift();
    waiting = true;
    if (step === undefined) child.stdin.end();
    else if (typeof step === 'string') send({ type: 'user', message: { role: 'user', content: step } });
    else if (step) send({ type: 'control_request', request_id: 'step', request: step });
  };
  const answers = {
    can_use_tool: async (request) =>
      (await onPermission?.(request)) ?? { behavior: 'allow', updatedInput: request.input },
    elicitation: async (request) => (await onElicitation?.(request)) ?? { action: 'cancel' },
  };
  const limit = setTimeout(() => {
    seen.timedOut = true;
    child.kill('SIGKILL');
  }, 60_000);
  child.stdin.on('error', () => {});
  child.stderr.on('data', (chunk) => {
    seen.stderr += chunk;
  });
  readline.createInterface({ input: child.stdout }).on('line', async (text) => {
    const line = JSON.parse(text);
    seen.lines.push(line);
    onLine?.(line, send);
    if (
      waiting &&
      (line.type === 'result' || (line.type === 'control_response' && line.response.request_id === 'step'))
    )
      next();
    const answer = line.type === 'control_request' && answers[line.request.subtype];
    if (answer)
      send({
        type: 'control_response',
        response: { subtype: 'success', request_id: line.request_id, response: await answer(line.request) },
      });
  });
  next();
  return new Promise((resolve) =>
    child.on('close', (exitCode) => {
      clearTimeout(limit);
      resolve(Object.assign(seen, { exitCode }));
    }),
  );
}

export const transcriptFolder = ({ env }) => `${env.CLAUDE_CONFIG_DIR ?? `${env.HOME}/.claude`}/projects`;

export function transcriptEntries(box) {
  const folder = transcriptFolder(box);
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) =>
      fs
        .readFileSync(`${folder}/${name}`, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    );
}
