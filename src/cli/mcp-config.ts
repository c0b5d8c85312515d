import { join } from 'node:path';
import * as v from 'valibot';
import { type Document, isDocument } from '../config/document.js';
import { readConfigFile } from '../config/files.js';
import type { Environment } from '../config/places.js';
import { readJsonDocument } from '../config/settings.js';
import { HookwrightError, type Location, type RuleName, toError } from '../protocol/diagnostic.js';
import { isObject } from '../protocol/json.js';
import { firstProblem } from '../protocol/schema.js';
import { closestName } from '../protocol/text.js';

const texts = v.optional(v.record(v.string(), v.string()), {});
const STDIO = v.object({ command: v.string(), args: v.optional(v.array(v.string()), []), env: texts });
const HTTP = v.object({ url: v.string(), headers: texts });

export type StdioServer = v.InferOutput<typeof STDIO>;
export type HttpServer = v.InferOutput<typeof HTTP>;

export interface ServerEntry {
  server: StdioServer | HttpServer;
  location: Location;
  /** What was taken from the environment, which no message may repeat. */
  secrets: string[];
}

const VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** One server of the project's `.mcp.json`, with `${VAR}` and `${VAR:-default}` expanded. Others may be damaged. */
export function readMcpServer(projectDir: string, name: string, env: Environment): ServerEntry {
  const document = readMcpFile(join(projectDir, '.mcp.json'));
  const written = parseServer(document, name);
  const location = document.locate(['mcpServers', name]);
  const secrets: string[] = [];
  const expand = (text: string): string =>
    text.replace(VARIABLE, (_, variable: string, fallback: string | undefined) => {
      const value = env[variable];
      if (value && variable !== 'CLAUDE_PROJECT_DIR') secrets.push(value);
      const result = value || (fallback ?? value);
      if (result !== undefined) return result;
      const fix = `Set it, or give a default: \${${variable}:-value}.`;
      throw new HookwrightError('variable-not-set', `The server needs ${variable}, which is not set.`, fix, location);
    });
  const expandAll = (record: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [key, expand(value)]));
  const server =
    'url' in written
      ? { url: expand(written.url), headers: expandAll(written.headers) }
      : { command: expand(written.command), args: written.args.map(expand), env: expandAll(written.env) };
  return { server, location, secrets };
}

function readMcpFile(file: string): Document {
  const document = readJsonDocument(file, readConfigFile);
  if (!document) {
    const fix = 'Create it, with the server under "mcpServers".';
    throw new HookwrightError('mcp-not-connected', 'The project has no .mcp.json.', fix);
  }
  if (isDocument(document)) return document;
  throw toError(document);
}

function parseServer(document: Document, name: string): StdioServer | HttpServer {
  const refuse = (rule: RuleName, message: string, fix: string, ...path: (string | number)[]): HookwrightError =>
    new HookwrightError(rule, message, fix, document.locate(['mcpServers', name, ...path]));
  const servers = isObject(document.value.mcpServers) ? document.value.mcpServers : {};
  if (!Object.hasOwn(servers, name)) {
    const meant = closestName(name, Object.keys(servers));
    const fix = meant ? `Did you mean "${meant}"?` : 'Add it under "mcpServers".';
    throw refuse('mcp-not-connected', 'There is no such server in .mcp.json.', fix);
  }
  const entry = servers[name];
  const { type = 'stdio' } = isObject(entry) ? entry : {};
  if (type !== 'stdio' && type !== 'http' && type !== 'streamable-http') {
    const message = `The command line cannot connect to a server of type ${JSON.stringify(type)}.`;
    throw refuse('invalid-mcp-server', message, 'Use "stdio" or "http".', 'type');
  }
  const parsed = v.safeParse(type === 'stdio' ? STDIO : HTTP, entry);
  if (parsed.success) return parsed.output;
  // The complaint is not quoted: it would repeat the value, which may be a secret.
  const { path, missing } = firstProblem(parsed.issues);
  const message = `"${[name, ...path].join('.')}" ${missing ? 'is missing' : 'has the wrong type'}.`;
  const fix = 'Write {"command": "…", "args": ["…"], "env": {…}} or {"type": "http", "url": "…", "headers": {…}}.';
  throw refuse('invalid-mcp-server', message, fix, ...path);
}
