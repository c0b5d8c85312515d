import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A loopback server that records each request. `respond` is given the response, the request and its number. */
export async function serve(respond = (response) => response.end()) {
  const requests = [];
  const sockets = new Set();
  const server = http.createServer(async (incoming, response) => {
    const body = (await buffer(incoming).catch(() => '')).toString();
    const request = { method: incoming.method, url: incoming.url, headers: incoming.headers, body };
    respond(response, request, requests.push(request) - 1);
  });
  server.keepAliveTimeout = 120_000;
  const stop = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  const handle = { server, port, origin: `http://127.0.0.1:${port}`, requests, sockets, connections: 0, stop };
  server.on('connection', (socket) => {
    handle.connections++;
    sockets.add(socket.on('close', () => sockets.delete(socket)));
  });
  onTestFinished(stop);
  return handle;
}

export const json =
  (value, status = 200, headers = {}) =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));

export const says = (text) => [{ type: 'text', text }];
export const uses = (name, input) => [{ type: 'tool_use', id: `toolu_${crypto.randomUUID()}`, name, input }];
export const verdict = (value) => uses('StructuredOutput', value);
export const apiError = (status, message, headers = {}) =>
  json({ type: 'error', error: { type: 'api_error', message } }, status, headers);

/** A scripted Messages API. A turn is content blocks, or a function of the response. The last one repeats. */
export async function modelApi(...turns) {
  const api = await serve((response, _, index) => {
    const turn = turns[Math.min(index, turns.length - 1)];
    const message = { id: `msg_${index}`, type: 'message', role: 'assistant', content: turn, usage: {} };
    (typeof turn === 'function' ? turn : json(message))(response);
  });
  return Object.assign(api, {
    env: { ANTHROPIC_BASE_URL: api.origin, ANTHROPIC_API_KEY: 'placeholder-key' },
    bodies: () => api.requests.map(({ body }) => JSON.parse(body)),
    /** Every tool result that the model has been shown. */
    toolResults: () =>
      api
        .bodies()
        .at(-1)
        .messages.flatMap(({ content }) => content)
        .filter(({ type }) => type === 'tool_result'),
  });
}
