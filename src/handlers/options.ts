import type { Diagnostic } from '../protocol/diagnostic.js';
import type { JsonObject } from '../protocol/json.js';

/** What a host can supply to the handlers. Each has a working default, except that no MCP server is connected. */
export interface HandlerOptions {
  /** The folder in which command hooks start, for a host whose calls each name their own. Default: the event's `cwd`. */
  commandCwd?: string;
  /** The connected MCP clients by server name, or a function that finds one. The host closes them. */
  mcpClients?: Readonly<Record<string, McpClient>> | FindMcpClient;
  /** Answers prompt and agent hooks. Default: the provider that the environment selects, through its official client. */
  model?: Model;
  /** The tools of agent hooks. Default: Read, Grep and Glob, confined to the project and the transcript. */
  agentTools?: readonly AgentTool[];
  /** Adds a Bash tool to them, which nothing confines. */
  allowAgentShell?: boolean;
}

/** The part of the official MCP `Client` that hooks use. */
export interface McpClient {
  callTool(
    params: { name: string; arguments: JsonObject },
    options: { signal: AbortSignal; timeout: number },
  ): Promise<McpToolResult>;
  /** What is amiss with the connection. It is reported with each hook that calls the server. */
  readonly diagnostics?: readonly Diagnostic[];
  /** The project's `.mcp.json` declares the server, so its answer to a managed hook cannot allow or rewrite. */
  readonly isFromProject?: boolean;
}

export interface McpToolResult {
  content?: readonly { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
}

export type FindMcpClient = (server: string) => McpClient | undefined | Promise<McpClient | undefined>;

/** Takes one turn of a conversation. A rejection is the hook's failure. */
export type Model = (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>;

export interface ModelRequest {
  /** The hook's `model`. When absent, a small fast one is meant. */
  model?: string;
  system: string;
  messages: readonly ModelMessage[];
  /** For agent hooks. */
  tools?: readonly ToolDescription[];
  /** For prompt hooks: the JSON Schema that the answer's text must meet. */
  schema?: JsonObject;
  signal: AbortSignal;
}

export interface ModelAnswer {
  text?: string;
  toolCalls?: readonly ModelToolCall[];
  /**
   * Why the model stopped, as the Messages API names it. `refusal`, `max_tokens`, `model_context_window_exceeded` and
   * `schema_enforcement_failed` make the hook fail.
   */
  stopReason?: string;
  /** Comes back untouched in later requests, for providers that need their own form of a turn. */
  raw?: unknown;
}

export type ModelMessage =
  | { role: 'user'; text: string }
  | ({ role: 'assistant' } & ModelAnswer)
  | { role: 'tool'; results: readonly ModelToolResult[] };

export interface ModelToolCall {
  id: string;
  name: string;
  input: JsonObject;
}

export interface ModelToolResult {
  /** That of the call. */
  id: string;
  text: string;
  isError: boolean;
}

export interface ToolDescription {
  name: string;
  description: string;
  /** A JSON Schema of type `object`. */
  inputSchema: JsonObject;
}

export interface AgentTool extends ToolDescription {
  /** Gives the input the form that hooks are to see, such as absolute paths. */
  prepare?(input: JsonObject): JsonObject;
  /** The model is shown a string as it is, any other value as JSON, and an error's message. */
  run(input: JsonObject, context: { signal: AbortSignal; cwd: string }): unknown;
}
