import { setTimeout as delay } from 'node:timers/promises';
import type * as Mcp from '@modelcontextprotocol/client';
import type { Environment } from '../config/places.js';
import { describeCause, importPeer, redact } from '../handlers/errors.js';
import { credentialsHeader } from '../handlers/http/headers.js';
import type { McpClient } from '../handlers/options.js';
import { HookwrightError } from '../protocol/diagnostic.js';
import { LIMITS } from '../protocol/limits.js';
import { excerpt } from '../protocol/text.js';
import { type HttpServer, readMcpServer, type StdioServer } from './mcp-config.js';
import { ProcessTransport } from './mcp-stdio.js';

declare const HOOKWRIGHT_VERSION: string;

/** How long an HTTP server has to confirm that the session is over. */
const FAREWELL_MS = 500;

interface Link {
  transport: Mcp.Transport & { ending?: string };
  close(): Promise<void>;
}

/** The servers of a project's `.mcp.json`. Each is connected when a hook first names it, and at most once. */
export class McpConnections {
  readonly #clients = new Map<string, Promise<McpClient>>();
  readonly #links: Link[] = [];
  readonly #closing = new AbortController();
  readonly #env: Environment;

  constructor(
    private readonly projectDir: string,
    env: Environment,
  ) {
    this.#env = { ...env, CLAUDE_PROJECT_DIR: projectDir };
  }

  client(name: string): Promise<McpClient> {
    const client = this.#clients.get(name) ?? this.#connect(name);
    this.#clients.set(name, client);
    return client;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#links.splice(0).map((link) => link.close()));
  }

  async #connect(name: string): Promise<McpClient> {
    const { server, location, secrets } = readMcpServer(this.projectDir, name, this.#env);
    const mcp = await importPeer('@modelcontextprotocol/client', () => import('@modelcontextprotocol/client'));
    const hidden = [...secrets, ...secretsOf(server)];
    const hide = (text: string): string => redact(text, hidden);
    let link: Link | undefined;
    const explain = (error: unknown): never => {
      const message = excerpt(hide(link?.transport.ending ?? describeCause(error)), 400);
      throw new HookwrightError('mcp-error', message, "Check the server's entry, and the tool's name.", location);
    };
    try {
      link = 'url' in server ? await this.#overHttp(mcp, server) : this.#overStdio(mcp, server, hide);
      // A hook that timed out meanwhile must not start a server that nobody would end.
      const { signal } = this.#closing;
      signal.throwIfAborted();
      this.#links.push(link);
      const client = new mcp.Client({ name: 'hookwright', version: HOOKWRIGHT_VERSION });
      await client.connect(link.transport, { signal });
      return { callTool: (params, options) => client.callTool(params, options).catch(explain) };
    } catch (error) {
      return explain(error);
    }
  }

  #overStdio(mcp: typeof Mcp, { command, args, env }: StdioServer, hide: (text: string) => string): Link {
    const spec = { file: command, args, cwd: this.projectDir, env: { ...this.#env, ...env } as Record<string, string> };
    const transport = new ProcessTransport(spec, new mcp.ReadBuffer({ maxBufferSize: 2 * LIMITS.outputBytes }), hide);
    return { transport, close: () => transport.close() };
  }

  async #overHttp(mcp: typeof Mcp, server: HttpServer): Promise<Link> {
    const { ConnectionPool } = await import('../handlers/http/pool.js');
    const url = new URL(server.url);
    const headers = new Headers(credentialsHeader(url));
    for (const [header, value] of Object.entries(server.headers)) headers.set(header, value);
    // fetch refuses a URL that holds credentials.
    Object.assign(url, { username: '', password: '' });
    const pool = new ConnectionPool(this.#env);
    const transport = new mcp.StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: pool.fetch });
    return {
      transport,
      async close() {
        const farewell = transport.terminateSession().catch(() => {});
        await Promise.race([farewell, delay(FAREWELL_MS, undefined, { ref: false })]);
        await Promise.all([transport.close(), pool.close()]);
      },
    };
  }
}

/** What may be secret in an entry. Of `Bearer TOKEN`, a server may repeat the token alone. */
function secretsOf(server: StdioServer | HttpServer): (string | undefined)[] {
  if (!('url' in server)) return Object.values(server.env);
  const credentials = URL.canParse(server.url) ? credentialsHeader(new URL(server.url)) : {};
  const values = [...Object.values(server.headers), ...Object.values(credentials)];
  return [server.url, ...values.flatMap((value) => [value, value.split(' ').at(-1)])];
}
