import { spawn } from 'node:child_process';

/** Exports a conversation in a process of its own, if the wiring's flags or the environment name a receiver. */
export function startExport(
  cli: string,
  conversationId: string,
  flags: readonly string[],
  onError: (error: Error) => void,
): void {
  if (flags.length === 0 && !process.env.HOOKWRIGHT_OTLP_ENDPOINT) return;
  const args = [cli, 'trace', 'export', '--automatic', ...flags, '--', conversationId];
  spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true }).on('error', onError).unref();
}
