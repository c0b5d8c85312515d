import type { Command } from 'commander';

/** Each has a file of the same name in `commands/`. */
export const COMMANDS: Readonly<Record<string, string>> = {
  run: 'Fire an event and show what its hooks decide',
  explain: 'Show which hooks an event would run, and why',
  list: 'List the merged hooks with their origin',
  events: 'Show the event table',
  check: 'Find mistakes in hooks without running them',
  test: 'Run scenario files against the hooks',
  replay: "Play past transcripts through today's hooks",
  init: 'Start a TypeScript hooks file with the stock guards',
  install: 'Wire the TypeScript hooks into settings',
  uninstall: 'Take the TypeScript hooks out of settings',
  build: 'Make a plugin from its TypeScript hooks',
  serve: 'Keep the TypeScript hooks resident',
  rpc: 'Serve the engine to an agent in any language, as JSON-RPC on stdio',
  trace: 'Record and show what an agent and its hooks did',
};

export function loadCommand(name: string): Promise<{ define(command: Command): void }> {
  return import(`./commands/${name}.ts`);
}
