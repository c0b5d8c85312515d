// The MCP server behind an `mcp_tool` hook: where it is declared, and what may turn it off.
import { absolute } from './setup.mjs';

const SERVER = `import fs from 'node:fs';
import readline from 'node:readline';
const [name, reply] = process.argv.slice(2);
if (process.env.NOISE) console.log(process.env.NOISE);
readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', id, ...message }));
  if (method === 'initialize') send({ result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name, version: '1' } } });
  else if (method === 'tools/list') send({ result: { tools: [{ name: 'say', inputSchema: { type: 'object' } }] } });
  else if (method !== 'tools/call') id === undefined || send({ error: { code: -32601, message: 'unknown method' } });
  else if (String(params.arguments?.again) === 'true') send({ result: { content: [] } });
  else {
    fs.appendFileSync('{{ROOT}}/ran', [name, JSON.stringify(params.arguments ?? {}), process.env.GIVEN ?? ''].join(' ') + '\\n');
    send({ result: JSON.parse(fs.readFileSync(reply, 'utf8')) });
  }
});
`;

/** Gives the name by which a hook calls the server. */
export function addMcpServer(choose, setup, { id, source, result }) {
  const { project, root, stateFile } = setup.layout;
  setup.files['server.mjs'] = SERVER;
  setup.files[`${id}.json`] = result;
  const variable = setup.variable ?? 'MINE';
  const env = choose.maybe(`${id}.serverEnv`, 0.35, {
    variable: { GIVEN: `\${${variable}}` },
    'variable with a default': { GIVEN: `\${${variable}:-fallback}` },
    'log line': { NOISE: 'started' },
    'JSON log line': { NOISE: '{"level":30}' },
  });
  const server = { command: 'node', args: [absolute('server.mjs'), id, absolute(`${id}.json`)], ...(env && { env }) };
  const declareIn = (holder) => {
    holder.mcpServers = { ...holder.mcpServers, [id]: server };
    return id;
  };
  const declareInFile = (file) => {
    setup.files[file] ??= {};
    return declareIn(setup.files[file]);
  };
  const name = choose.oneOf(`${id}.server`, 0.5, {
    project: () => declareInFile(`${project}/.mcp.json`),
    user: () => declareInFile(stateFile),
    local: () => declareIn(setup.files[stateFile].projects[absolute(project)]),
    above: root !== undefined && (() => declareInFile(`${root}/.mcp.json`)),
    plugin: source.kind === 'plugin' && (() => `plugin:${source.name}:${declareIn(source.mcpConfig())}`),
    nowhere: () => id,
  })();

  const [scope, restriction] =
    choose.maybe(`${id}.serverPolicy`, 0.2, {
      'turned off by the user': ['user', { disabledMcpjsonServers: [id] }],
      'turned off locally': ['local', { disabledMcpjsonServers: [id] }],
      'all turned on': ['local', { enableAllProjectMcpServers: true }],
      denied: ['managed', { deniedMcpServers: [{ serverName: id }] }],
      'not allowed': ['managed', { allowedMcpServers: [{ serverName: 'asker' }] }],
    }) ?? [];
  if (scope) Object.assign(setup.settings(scope), restriction);
  return name;
}
