// What the engine's benchmarks share. They run in a temporary folder, which is their project.
import { spawn } from 'node:child_process';
import { createEngine } from '../dist/index.js';

export const EVENT = { tool_name: 'Bash', tool_input: { command: 'ls' }, tool_use_id: 'toolu_1' };

export const commands = (...texts) => ({ hooks: texts.map((command) => ({ type: 'command', command })) });

/** A session with these groups under PreToolUse, and every option at its default. */
export async function sessionWith(...groups) {
  const settings = { hooks: { PreToolUse: groups } };
  return (await createEngine({ projectDir: process.cwd(), trusted: true, settings })).session();
}

/** Fires the event, and throws unless `count` hooks ran and succeeded, so that a broken run cannot look fast. */
export async function fire(session, count, event = EVENT) {
  const { hooks, diagnostics } = await session.fire('PreToolUse', event);
  if (hooks.length !== count || diagnostics.length > 0 || hooks.some(({ status }) => status !== 'ok'))
    throw new Error(`Expected ${count} clean hooks: ${JSON.stringify({ hooks, diagnostics })}`);
}

/** The least that any host must do for a hook: start the shell with pipes, and wait for it. */
export function spawnTrue() {
  return new Promise((resolve, reject) => {
    const child = spawn('/bin/sh', ['-c', 'true']).on('close', resolve).on('error', reject);
    child.stdin.on('error', () => {}).end(`${JSON.stringify(EVENT)}\n`);
  });
}

/** Work too quick to time singly. */
export const repeated = (times, work) => async () => {
  for (let done = 0; done < times; done++) await work();
};
