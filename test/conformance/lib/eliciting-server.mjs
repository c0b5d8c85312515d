// A stdio MCP server whose one tool asks the user a question, and writes the answer to the file named by its argument.
import fs from 'node:fs';
import readline from 'node:readline';

const QUESTION = {
  message: 'Your name?',
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
};
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
let caller;

readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (id === 'question') {
    fs.writeFileSync(process.argv[2], JSON.stringify(result ?? { error }));
    send({ id: caller, result: { content: [{ type: 'text', text: 'asked' }] } });
  } else if (method === 'initialize') {
    send({
      id,
      result: {
        protocolVersion: params.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'asker', version: '1' },
      },
    });
  } else if (method === 'tools/list') {
    send({ id, result: { tools: [{ name: 'ask', description: 'Asks', inputSchema: { type: 'object' } }] } });
  } else if (method === 'tools/call') {
    caller = id;
    send({ id: 'question', method: 'elicitation/create', params: QUESTION });
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: 'unknown method' } });
  }
});
