// What `hookwright rpc` adds to an event: one `true` hook through it, against the same in this process.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { commands, EVENT, fire, sessionWith } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const server = spawn(process.execPath, [cli, 'rpc'], { stdio: ['pipe', 'pipe', 'inherit'] });
const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

let lastId = 0;
async function call(method, params) {
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++lastId, method, params })}\n`);
  const { value: line } = await lines.next();
  const { result } = JSON.parse(line);
  if (!result) throw new Error(`Expected a result: ${line}`);
  return result;
}

const { session } = await call('session.open', { settings: { hooks: { PreToolUse: [commands('true')] } } });
const remote = { fire: (event, input) => call('session.fire', { session, event, input }) };
const local = await sessionWith(commands('true'));

const { inProcess, throughRpc } = await race(
  { inProcess: () => fire(local, 1, EVENT), throughRpc: () => fire(remote, 1, EVENT) },
  { rounds: 1000, warmUp: 2000 },
);
const detail = `${duration(throughRpc)} against ${duration(inProcess)}`;
report(
  'What rpc adds to an event, against one `true` hook',
  (throughRpc - inProcess) / inProcess,
  { atMost: 0.2 },
  detail,
);

server.stdin.end();
