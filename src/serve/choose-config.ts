import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { HookwrightError } from '../protocol/diagnostic.js';
import { probe } from './client.js';
import { DEFAULT_IDLE_SECONDS, HOST, randomToken, readServerConfig, type ServerConfig } from './config.js';

/** Below the ports that systems hand to outgoing connections, so that none takes it by chance. */
const PORTS = [20_000, 32_768] as const;
const TRIES = 50;

export interface Wishes {
  port?: number;
  idle?: number;
}

/** Keeps the project's port and secret, unless another port is wished for or a stranger may have learnt them. */
export async function chooseConfig(projectDir: string, { port, idle }: Wishes): Promise<ServerConfig> {
  const old = readServerConfig(projectDir);
  const idleSeconds = idle ?? old?.idleSeconds ?? DEFAULT_IDLE_SECONDS;
  if (old && old.port === (port ?? old.port) && (await probe(projectDir, old)) !== 'stranger')
    return { ...old, idleSeconds };
  for (const candidate of port ? [port] : Array.from({ length: TRIES }, () => randomInt(...PORTS))) {
    if (await isFree(candidate)) return { port: candidate, secret: randomToken(), key: randomToken(), idleSeconds };
  }
  const message = port ? `Port ${port} on ${HOST} is taken, or not open to you.` : `No free port was found on ${HOST}.`;
  throw new HookwrightError('port-taken', message, 'Give another with --port.');
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on('error', () => resolve(false));
    server.listen(port, HOST, () => server.close(() => resolve(true)));
  });
}
