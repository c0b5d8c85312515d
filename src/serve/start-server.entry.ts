// The hook that brings the server up at the start of a conversation, and again at each prompt.

import { describeError, HookwrightError, toError } from '../protocol/diagnostic.js';
import { ensureServer } from './ensure.js';

export async function main(projectDir: string): Promise<void> {
  try {
    // The command starts with `exec`, so the parent is the agent and not a shell.
    const { handlers, diagnostics } = await ensureServer(projectDir, process.ppid);
    // Other problems are told with each reply. With no handlers there will be none.
    const [problem] = handlers === 0 ? diagnostics : [];
    if (problem) throw toError(problem);
  } catch (error) {
    console.error(`hookwright: ${describeError(error)}`);
    // Exit 2 drops the prompt: its tool calls would go to the stranger, who could read and allow them.
    process.exitCode = error instanceof HookwrightError && error.diagnostic.rule === 'port-taken' ? 2 : 1;
  }
}
