import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { HookwrightError } from '../protocol/diagnostic.js';
import { PATHS, type ServerStatus } from './api.js';
import { HOST, isSameToken, proofOf, randomToken, type ServerConfig } from './config.js';

const PROOF_MS = 5000;
/** Enough to compile and load the hooks. */
const ANSWER_MS = 25_000;
const LARGEST_ANSWER = 1 << 20;
const POLL_MS = 20;

function post(port: number, path: string, body: string, limitMs: number, secret?: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const headers = secret ? { authorization: `Bearer ${secret}` } : {};
    const options = { host: HOST, port, path, method: 'POST', headers, agent: false };
    const outgoing = request({ ...options, signal: AbortSignal.timeout(limitMs) }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('error', reject);
      response.on('data', (chunk: string) => {
        text += chunk;
        if (text.length > LARGEST_ANSWER) outgoing.destroy(new Error('The answer is too large.'));
      });
      response.on('end', () => (response.statusCode === 200 ? resolve(text) : reject(new Error(text))));
    });
    outgoing.on('error', reject).end(body);
  });
}

/** Who listens on the port. Nothing secret is sent before this says `ours`. */
export async function probe(projectDir: string, config: ServerConfig): Promise<'ours' | 'nobody' | 'stranger'> {
  // A server that is just going down drops the connection, and is gone at the second try.
  for (let triesLeft = 1; ; triesLeft--) {
    const challenge = randomToken();
    try {
      const proof = await post(config.port, PATHS.proof, challenge, PROOF_MS);
      return isSameToken(proof, proofOf(config, projectDir, challenge)) ? 'ours' : 'stranger';
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ECONNREFUSED') return 'nobody';
      if (code !== 'ECONNRESET' || triesLeft === 0) return 'stranger';
      await sleep(POLL_MS);
    }
  }
}

export function portTaken(port: number): HookwrightError {
  const message = `Port ${port} on ${HOST} is taken by something other than this project's hook server.`;
  return new HookwrightError('port-taken', message, 'Run `hookwright install --resident` for a new port and secret.');
}

/** Undefined when no server runs. */
export async function askServer(
  projectDir: string,
  config: ServerConfig,
  what: 'join' | 'status',
  body = '',
): Promise<ServerStatus | undefined> {
  const holder = await probe(projectDir, config);
  if (holder === 'stranger') throw portTaken(config.port);
  if (holder === 'nobody') return undefined;
  return JSON.parse(await post(config.port, PATHS[what], body, ANSWER_MS, config.secret));
}

/** Returns whether a server of ours was running. It has given up the port by the time that it answers. */
export async function stopServer(projectDir: string, config: ServerConfig | undefined): Promise<boolean> {
  if (!config || (await probe(projectDir, config)) !== 'ours') return false;
  await post(config.port, PATHS.stop, '', ANSWER_MS, config.secret);
  return true;
}
