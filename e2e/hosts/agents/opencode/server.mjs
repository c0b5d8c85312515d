// Runs OpenCode's server, and speaks to it as its screen does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { startModel } from '../../model.mjs';

const LONGEST_MS = 120_000;

export async function until(test) {
  for (const end = Date.now() + LONGEST_MS; !test(); await sleep(50))
    if (Date.now() > end) throw new Error(`This never came true: ${test}`);
}

/** `talk` is given one session. */
export async function withServer({ agent, box }, calls, talk) {
  const model = await startModel(calls);
  const { argv, env } = agent.start({ box, url: model.url, args: ['serve', '--hostname', '127.0.0.1'] });
  const tap = `--require ${path.join(import.meta.dirname, '../../tap.cjs')}`;
  const options = {
    cwd: box.project,
    env: { ...box.env, ...env, NODE_OPTIONS: tap },
    stdio: ['ignore', 'pipe', 'inherit'],
  };
  const child = spawn(argv[0], argv.slice(1), options);
  try {
    let printed = '';
    child.stdout.on('data', (chunk) => {
      printed += chunk;
    });
    await until(() => /http:\S+\n/.test(printed));
    const [address] = /http:\S+/.exec(printed);
    const send = async (route, body = {}, method = 'POST') => {
      const headers = { 'content-type': 'application/json' };
      return (await fetch(`${address}${route}`, { method, headers, body: JSON.stringify(body) })).json();
    };
    const events = [];
    readline
      .createInterface({ input: Readable.fromWeb((await fetch(`${address}/event`)).body) })
      .on('line', (line) => line.startsWith('data:') && events.push(JSON.parse(line.slice('data:'.length))))
      .on('error', () => {});
    const heard = (type) => events.filter((event) => event.type === type).map(({ properties }) => properties);
    const session = `/session/${(await send('/session')).id}`;
    return await talk({
      send,
      session,
      heard,
      prompt: (text) => send(`${session}/message`, { parts: [{ type: 'text', text }] }),
      toasted: (marker) => heard('tui.toast.show').some(({ message }) => message.includes(marker)),
      saw: (marker) => model.requests.some(({ text }) => text.includes(marker)),
      model,
    });
  } finally {
    child.kill('SIGKILL');
    await once(child, 'exit');
    model.close();
  }
}
