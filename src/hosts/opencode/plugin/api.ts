// The parts of OpenCode's interface for plugins that ours uses.

import type { JsonObject } from '../../../protocol/json.js';

export interface PluginInput {
  client: Client;
  /** Where OpenCode was started. */
  directory: string;
}

/** A request that fails resolves with `error`. */
type Response<Data = unknown> = Promise<{ data?: Data; error?: unknown }>;
type InSession = { path: { id: string } };

export interface Client {
  session: {
    get(request: InSession): Response<SessionInfo>;
    prompt(request: InSession & { body: JsonObject }): Response;
    abort(request: InSession): Response;
  };
  mcp: { status(): Response<JsonObject> };
  tui: { showToast(request: { body: JsonObject }): Response };
  /** For the routes of OpenCode's server that this client has no method for. */
  _client: Record<'post' | 'delete', (request: { url: string; body?: JsonObject }) => Response>;
}

export interface SessionInfo {
  id: string;
  /** A subagent's session has one. */
  parentID?: string;
}

export interface SessionError {
  name: string;
  data?: JsonObject;
}

export interface UserMessage {
  id: string;
  sessionID: string;
  role: 'user';
  agent: string;
  model: { providerID: string; modelID: string; variant?: string };
  system?: string;
}

export interface AssistantMessage {
  id: string;
  sessionID: string;
  role: 'assistant';
  time: { completed?: number };
  finish?: string;
  structured?: unknown;
  error?: SessionError;
}

export interface Part {
  type: string;
  id?: string;
  sessionID?: string;
  messageID?: string;
  text?: string;
  /** The user did not type it, and is not shown it. */
  synthetic?: boolean;
  metadata?: JsonObject;
  /** Of a task that a slash command hands to a subagent. */
  prompt?: string;
  /** Of a compaction. */
  auto?: boolean;
  /** Of a tool call. */
  callID?: string;
  state?: { status: string; error?: string };
}

export interface Message {
  info: UserMessage | AssistantMessage;
  parts: Part[];
}

export interface ToolCall {
  tool: string;
  sessionID: string;
  callID: string;
}

/** A built-in tool's has `output`, and an MCP tool's has `content`. */
export type ToolResult = { output?: string; content?: unknown[]; metadata?: JsonObject } & JsonObject;

export interface PermissionRequest {
  id: string;
  sessionID: string;
  permission: string;
  tool?: { callID: string };
}

type About<Type, Properties = unknown> = { type: Type; properties: { sessionID?: string } & Properties };

export type BusEvent =
  | About<'session.created', { info: SessionInfo }>
  | About<'session.idle' | 'session.compacted' | 'session.deleted' | 'question.asked'>
  | About<'session.error', { error?: SessionError }>
  | About<'message.updated', { info: Message['info'] }>
  | About<'message.part.updated', { part: Part }>
  | About<'permission.asked', PermissionRequest>
  | About<'permission.replied', { requestID: string; reply: string }>;
