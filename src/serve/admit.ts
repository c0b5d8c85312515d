import type { IncomingMessage } from 'node:http';
import { HOST, isSameToken, type ServerConfig } from './config.js';

/** A request that is turned away. The message is the body of the answer. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A web page can reach loopback too. It gives itself away by its Origin, or by the name that it looked up. */
export function checkSender({ headers, method }: IncomingMessage, { port }: ServerConfig): void {
  if (headers.host !== `${HOST}:${port}` && headers.host !== `localhost:${port}`)
    throw new Refusal(403, `The Host must be ${HOST}:${port}.`);
  if (headers.origin !== undefined) throw new Refusal(403, 'Requests from web pages are refused.');
  if (method !== 'POST') throw new Refusal(405, 'Only POST is answered.');
}

export function checkSecret({ headers }: IncomingMessage, { secret }: ServerConfig): void {
  if (!isSameToken(headers.authorization, `Bearer ${secret}`))
    throw new Refusal(401, 'The secret is wrong or missing. Run `hookwright install --resident` again.');
}

export function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Refusal(413, `The body is larger than the limit of ${limit} bytes.`));
    if (Number(request.headers['content-length']) > limit) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) refuse();
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}
