// A replay streams: ten times the transcript takes about ten times as long, and hardly more memory.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { duration, report } from '../measure.mjs';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const MB = 1024 * 1024;
const PUSH_EVERY = 200;

const guard = { type: 'command', if: 'Bash(git push *)', command: 'echo "Open a pull request." >&2; exit 2' };
const settings = JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] } });

/** Returns the number of tool calls. */
function writeTranscript(file, bytes) {
  const common = { sessionId: 'bench', cwd: process.cwd(), timestamp: '2026-01-01T00:00:00.000Z' };
  const line = (type, block) => `${JSON.stringify({ ...common, type, message: { role: type, content: [block] } })}\n`;
  const output = 'A line of what the tool printed.\n'.repeat(100);
  const descriptor = fs.openSync(file, 'w');
  let calls = 0;
  for (let size = 0; size < bytes; calls++) {
    const id = `toolu_${calls}`;
    const command = calls % PUSH_EVERY === 0 ? `git push origin branch-${calls}` : `npm test -- case-${calls} | tail`;
    const call = line('assistant', { type: 'tool_use', id, name: 'Bash', input: { command } });
    size += fs.writeSync(descriptor, call + line('user', { type: 'tool_result', tool_use_id: id, content: output }));
  }
  fs.closeSync(descriptor);
  return calls;
}

fs.writeFileSync(
  'peak.cjs',
  "process.on('exit', () => require('node:fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));",
);

function measure(megabytes) {
  const calls = writeTranscript('transcript.jsonl', megabytes * MB);
  const args = ['-r', './peak.cjs', cli, 'replay', 'transcript.jsonl', '--settings', settings];
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [...args, '--trust', '--yes', '--json'], { encoding: 'utf8' });
  const ms = performance.now() - start;
  const { toolCalls, blocked } = JSON.parse(stdout);
  if (toolCalls !== calls || blocked !== Math.ceil(calls / PUSH_EVERY))
    throw new Error(`A wrong result: ${stderr}${stdout}`);
  return { ms, calls, peakMb: Math.round(Number(fs.readFileSync('peak', 'utf8')) / 1024) };
}

const [small, large] = [measure(20), measure(200)];
const memory = `${large.peakMb} MB against ${small.peakMb} MB`;
const time = `${duration(large.ms)} for ${large.calls} calls against ${duration(small.ms)} for ${small.calls}`;
report('replay of 200 MB against 20 MB, peak memory', large.peakMb / small.peakMb, { atMost: 1.5 }, memory);
report('replay of 200 MB against 20 MB, time', large.ms / small.ms, { atMost: 11 }, time);
