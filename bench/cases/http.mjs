// One HTTP hook against a bare keep-alive request with the same body, to a server in another process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { createEngine } from '../../dist/index.js';
import { duration, race, report } from '../measure.mjs';

const SERVER = `
  const server = require('node:http').createServer((request, response) =>
    request.resume().on('end', () => response.end('{"systemMessage":"seen"}')));
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));
  process.stdin.resume().on('end', () => process.exit());`;

const server = spawn(process.execPath, ['-e', SERVER], { stdio: ['pipe', 'pipe', 'inherit'] });
const url = `http://127.0.0.1:${Number(await once(server.stdout, 'data'))}/hook`;

const settings = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'http', url }] }] } };
const engine = await createEngine({ projectDir: process.cwd(), trusted: true, settings });
const session = engine.session();
const fields = { tool_name: 'Bash', tool_input: { command: 'ls' }, tool_use_id: 'toolu_1' };
const event = {
  ...fields,
  hook_event_name: 'PreToolUse',
  session_id: session.id,
  transcript_path: '',
  cwd: session.cwd,
};

const agent = new http.Agent({ keepAlive: true });
const bare = () =>
  new Promise((resolve, reject) => {
    const options = { method: 'POST', agent, headers: { 'content-type': 'application/json' } };
    const request = http.request(url, options, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk)).on('end', () => resolve(JSON.parse(Buffer.concat(chunks))));
    });
    request.on('error', reject).end(JSON.stringify(event));
  });

async function hook() {
  const outcome = await session.fire('PreToolUse', fields);
  if (outcome.toUser[0]?.text !== 'seen') throw new Error(`The hook failed: ${JSON.stringify(outcome)}`);
}

const times = await race({ bare, hook }, { rounds: 4000, warmUp: 2000 });
const detail = `${duration(times.hook)} against ${duration(times.bare)}`;
report('One HTTP hook against a bare keep-alive request', times.hook / times.bare, { atMost: 1.3 }, detail);

agent.destroy();
await engine.close();
server.stdin.end();
