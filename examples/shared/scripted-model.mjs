// A stand-in for Anthropic's Messages API on loopback, so that the examples run the same code with and without a key.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** A string is a reply in words, and a list is tool calls. The last two are reached only if a Stop hook objects. */
export const DEMO_SCRIPT = [
  [
    { name: 'write_file', input: { path: 'demo/.env', text: 'GREETING=hello\n' } },
    { name: 'write_file', input: { path: 'demo/hello.sh', text: 'echo hello\n' } },
  ],
  [{ name: 'read_file', input: { path: 'demo/hello.sh' } }],
  'The script is written.',
  [{ name: 'write_file', input: { path: 'demo/CHANGES.md', text: 'Added hello.sh.\n' } }],
  'The script is written, and the change is described.',
];

/** `onHeard` is given each text that the model has been sent since its last reply. */
export async function startScriptedModel(script, onHeard) {
  const server = createServer(async (request, response) => {
    const { model, messages } = await json(request);
    const news = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    for (const text of news.flatMap(textsOf)) onHeard(text, request.headers);
    const turn = messages.filter(({ role }) => role === 'assistant').length;
    // A connection that is kept open would keep the example from exiting.
    response.writeHead(200, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify(reply(script[turn] ?? 'The script has no more replies.', turn, model)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

function textsOf({ text, content }) {
  return Array.isArray(content) ? content.flatMap(textsOf) : [text ?? content];
}

function reply(step, turn, model) {
  const isText = typeof step === 'string';
  return {
    id: `msg_${turn}`,
    type: 'message',
    role: 'assistant',
    model,
    content: isText
      ? [{ type: 'text', text: step }]
      : step.map((call, index) => ({ type: 'tool_use', id: `toolu_${turn}_${index}`, ...call })),
    stop_reason: isText ? 'end_turn' : 'tool_use',
    usage: { input_tokens: 0, output_tokens: 0 },
  };
}
