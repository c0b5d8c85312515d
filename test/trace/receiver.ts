import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** An OTLP receiver on loopback. It is down once it has taken `capacity` requests. */
export async function startReceiver() {
  const receiver = { spans: [], requests: [], capacity: Infinity };
  const server = http.createServer(async (request, response) => {
    const body = await buffer(request);
    if (receiver.requests.length >= receiver.capacity) return response.writeHead(503, { 'retry-after': '60' }).end();
    receiver.requests.push({ url: request.url, headers: request.headers, body });
    if (request.headers['content-type'] !== 'application/json') return response.end();
    for (const span of JSON.parse(body).resourceSpans[0].scopeSpans[0].spans) {
      const attributes = span.attributes.map(({ key, value }) => [key, Object.values(value)[0]]);
      receiver.spans.push({ ...span, attributes: Object.fromEntries(attributes) });
    }
    response.end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(receiver, { endpoint: `http://127.0.0.1:${server.address().port}` });
}
