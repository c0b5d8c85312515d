import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describeError } from '../../protocol/diagnostic.js';
import type { Feed } from './feed.js';
import { renderPage } from './page.js';

interface Answer {
  status: number;
  body?: string;
  type?: string;
}

const LOOPBACK = '127.0.0.1';
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' };

const json = (value: unknown): Answer =>
  value === undefined ? { status: 204 } : { status: 200, body: JSON.stringify(value), type: 'application/json' };

function isToken(given: string | null, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Serves the page on loopback until the process ends. Resolves to its address, which holds the token. */
export async function serveViewer(feed: Feed, port: number): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const page = renderPage();

  async function answer({ headers, method, url = '/', socket }: IncomingMessage): Promise<Answer> {
    // Another site can point a name of its own at this address, but cannot make the browser send our name.
    if (![LOOPBACK, 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`))
      return { status: 403, body: `Open this page at ${LOOPBACK} or localhost.` };
    const { pathname, searchParams } = new URL(url, `http://${LOOPBACK}`);
    if (!isToken(searchParams.get('token'), token))
      return { status: 403, body: 'Open the whole address that `hookwright trace view` printed, with its token.' };
    if (method !== 'GET') return { status: 405, body: 'This page is read-only.' };
    if (pathname === '/') return { status: 200, body: page, type: 'text/html' };
    if (pathname === '/conversations') return json(await feed.list());
    if (pathname === '/trace')
      return json(await feed.update(searchParams.get('name') ?? '', Number(searchParams.get('since')) || 0));
    return { status: 404, body: 'There is no such page.' };
  }

  const server = createServer(async (request, response) => {
    const { status, body, type } = await answer(request).catch(
      (error: unknown): Answer => ({ status: 500, body: describeError(error) }),
    );
    response.writeHead(status, { ...HEADERS, 'content-type': `${type ?? 'text/plain'}; charset=utf-8` }).end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`;
}
