import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { CLI, command, isRunning } from '../support/sandbox.js';
import { faults } from './schemas.js';

export const request = (id, method, params?) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 20 });

/** A hook that runs until it is ended. */
export const lasting = (more = {}) => command('echo $$ > pid.new; mv pid.new pid; exec sleep 600', more);

/** Resolves to the pid of that hook, once it runs. */
export async function whenStarted(box) {
  await eventually(() => box.exists('project/pid')).toBe(true);
  const pid = Number(box.read('project/pid'));
  onTestFinished(() => void (isRunning(pid) && process.kill(pid, 'SIGKILL')));
  return pid;
}

export const leftovers = (box) =>
  fs.readdirSync(box.root).filter((name) => !['home', 'managed', 'project'].includes(name));

/**
 * Starts the real server. `answers` has a function for each question, which gives the fields of the response.
 * All that the server sends, and the params of each call that succeeds, are checked against the schemas.
 */
export function connect(box, { flags = [], answers = {} } = {}) {
  const child = spawn(process.execPath, [CLI, 'rpc', ...flags], { cwd: box.project, env: box.env, detached: true });
  const exited = once(child, 'close').then(([code]) => code);
  const [messages, mismatches, waiting] = [[], [], new Map()];
  const write = (line) => child.stdin.write(Buffer.concat([Buffer.from(line), Buffer.from('\n')]));
  let [lastId, stderr] = [0, ''];
  child.stdin.on('error', () => {});
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  createInterface({ input: child.stdout }).on('line', async (line) => {
    const message = JSON.parse(line);
    const { id, method, params, error } = message;
    messages.push(message);
    if (error) mismatches.push(...faults('rpc', 'Error', error));
    if (!method) return waiting.get(id)?.(message);
    if (method !== '$/cancelRequest') mismatches.push(...faults('rpc', `${method}.params`, params));
    if (answers[method]) write(JSON.stringify({ jsonrpc: '2.0', id, ...(await answers[method](params)) }));
  });
  onTestFinished(async () => {
    child.kill();
    await exited;
    expect({ mismatches, stderr }).toEqual({ mismatches: [], stderr: '' });
  });

  /** Resolves to the whole response. The promise also carries `id`. */
  function send(method, params?) {
    const id = `c${++lastId}`;
    write(request(id, method, params));
    return Object.assign(new Promise((resolve) => waiting.set(id, resolve)), { id });
  }
  async function call(method, params = {}) {
    const { result, error } = await send(method, params);
    if (error) throw Object.assign(new Error(error.message), error);
    mismatches.push(...faults('rpc', `${method}.params`, params), ...faults('rpc', `${method}.result`, result));
    return result;
  }
  const on = (session) => ({
    session,
    call: (name, params = {}) => call(`session.${name}`, { session, ...params }),
    send: (name, params = {}) => send(`session.${name}`, { session, ...params }),
  });
  const heard = (name) => messages.filter(({ method }) => method === name).map(({ params }) => params);
  return {
    child,
    exited,
    messages,
    write,
    send,
    on,
    heard,
    open: async (params = {}) => on((await call('session.open', params)).session),
    cancel: (id) => write(request(undefined, '$/cancelRequest', { id })),
    noticed: () => heard('session.notice').map(({ diagnostic, text }) => diagnostic?.rule ?? text),
  };
}
