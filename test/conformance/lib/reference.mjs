// Drives Claude Code's public command line through one scripted conversation and reports what could be seen of it.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';

const QUIET = {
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

/** `steps` are prompts, or control requests, each sent once the one before has finished; null waits out one turn. */
export function converse(box, { steps, flags = [], env = {}, onPermission, onLine }) {
  const binary = process.env.CLAUDE_BIN;
  const command = fs.readdirSync(`${box.root}/managed`).length
    ? ['/usr/bin/unshare', '-m', 'sh', '-c', WITH_MANAGED, box.root, binary]
    : [binary];
  const child = spawn(command[0], [...command.slice(1), ...FLAGS, ...flags], {
    cwd: box.project,
    env: { ...box.env, ...QUIET, ...env },
  });
  const seen = { lines: [], stderr: '', timedOut: false };
  const pending = [...steps];
  const send = (message) => child.stdin.writable && child.stdin.write(`${JSON.stringify(message)}\n`);
  const next = () => {
    const step = pending.shift();
    if (step === undefined) child.stdin.end();
    else if (typeof step === 'string') send({ type: 'user', message: { role: 'user', content: step } });
    else if (step) send({ type: 'control_request', request_id: 'step', request: step });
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
    if (line.type === 'result' || (line.type === 'control_response' && line.response.request_id === 'step')) next();
    if (line.type !== 'control_request' || line.request.subtype !== 'can_use_tool') return;
    const response = (await onPermission?.(line.request)) ?? { behavior: 'allow', updatedInput: line.request.input };
    send({ type: 'control_response', response: { subtype: 'success', request_id: line.request_id, response } });
  });
  next();
  return new Promise((resolve) =>
    child.on('close', () => {
      clearTimeout(limit);
      resolve(seen);
    }),
  );
}

export function transcriptEntries(box) {
  const folder = `${box.root}/home/.claude/projects`;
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
