import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { readOwnJson, writeOwnJson } from '../hooks-file/own-files.js';

export const HOST = '127.0.0.1';
export const DEFAULT_IDLE_SECONDS = 600;

export interface ServerConfig {
  port: number;
  /** What callers must show. It travels with every event, so whoever takes the port may learn it. */
  secret: string;
  /** What the server proves itself with. It never travels. */
  key: string;
  /** How long the server stays once no conversation is alive. */
  idleSeconds: number;
}

export const randomToken = (): string => randomBytes(32).toString('hex');

export function readServerConfig(projectDir: string): ServerConfig | undefined {
  const config = readOwnJson<ServerConfig>(projectDir, 'server.json');
  const isWhole = config && config.port > 0 && config.idleSeconds > 0 && config.secret && config.key;
  return isWhole ? config : undefined;
}

export function writeServerConfig(projectDir: string, config: ServerConfig): void {
  writeOwnJson(projectDir, 'server.json', config, 0o600);
}

/** The answer to a challenge. It is bound to the folder, so that a copy of the project cannot pass for it. */
export function proofOf({ key }: ServerConfig, projectDir: string, challenge: string): string {
  return createHmac('sha256', key)
    .update(`${challenge}\n${realpathSync(projectDir)}`)
    .digest('hex');
}

export function isSameToken(given: string | undefined, expected: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
