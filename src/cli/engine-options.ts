import type { EngineOptions } from '../engine/options.js';
import type { FindMcpClient } from '../handlers/options.js';
import { configOptionsOf, type ExecutionFlags } from './flags.js';
import type { McpConnections } from './mcp-connections.js';

/** The engine that the flags describe, and the function that closes whatever the command line connected for it. */
export function engineOptionsOf(
  flags: ExecutionFlags,
  trusted: boolean,
): { options: EngineOptions; disconnect(): Promise<void> } {
  const config = configOptionsOf(flags);
  let connections: Promise<McpConnections> | undefined;
  const connect: FindMcpClient = async (server) => {
    connections ??= import('./mcp-connections.js').then(
      ({ McpConnections }) => new McpConnections(config.projectDir, process.env),
    );
    return (await connections).client(server);
  };
  return {
    options: {
      ...config,
      trusted,
      protocol: flags.protocol,
      allowAgentShell: flags.allowAgentShell,
      mcpClients: trusted ? connect : undefined,
    },
    disconnect: async () => (await connections)?.close(),
  };
}
