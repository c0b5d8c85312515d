// An MCP server on stdio with one tool, `add-note`, which appends its text to notes.txt in the given folder.
import fs from 'node:fs';
import readline from 'node:readline';

const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'add-note', description: 'Adds a note', inputSchema }] }),
  'tools/call'({ arguments: { text } }) {
    fs.appendFileSync(`${process.argv[2]}/notes.txt`, `${text}\n`);
    return { content: [{ type: 'text', text: `noted ${text}` }] };
  },
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: METHODS[method]?.(params) ?? {} }));
}
