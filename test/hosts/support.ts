import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { project } from '../support/sandbox.js';

export const on = (event, matcher, ...hooks) => ({ [event]: [{ matcher, hooks }] });

/** Every file and folder under a folder, with the bytes of each file. */
export function treeOf(folder) {
  const entries = fs.readdirSync(folder, { recursive: true }).map((name) => [name, path.join(folder, name)]);
  return Object.fromEntries(
    entries.map(([name, file]) => [name, fs.statSync(file).isFile() ? fs.readFileSync(file, 'hex') : null]),
  );
}

/** A project that is wired to Codex, whose events go through the very command that Codex would run. */
export async function bridged(hooks, files = {}, flags = []) {
  const box = project({ hooks }, files);
  expect(await box.cli(['install', '--host', 'codex', '--trust', ...flags])).toMatchObject({ code: 0, stderr: '' });
  const wiring = JSON.parse(box.read(`${flags.includes('user') ? 'home' : 'project'}/.codex/hooks.json`)).hooks;

  function send(event, fields = {}, { cwd = box.project, env } = {}) {
    const { command } = wiring[event].at(-1).hooks[0];
    const child = spawn('/bin/sh', ['-c', command], { cwd, env: { ...box.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    child.stdin
      .on('error', () => {})
      .end(JSON.stringify({ session_id: 'one', cwd, hook_event_name: event, ...fields }));
    const done = new Promise((resolve) =>
      child.on('close', (code) => resolve({ code, ...output, ...(output.stdout && JSON.parse(output.stdout)) })),
    );
    return Object.assign(done, { child });
  }
  const shell = (text, options) => send('PreToolUse', { tool_name: 'Bash', tool_input: { command: text } }, options);
  const write = (file, options) =>
    send(
      'PreToolUse',
      {
        tool_name: 'apply_patch',
        tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch` },
      },
      options,
    );
  return { ...box, send, shell, patch: write };
}

export const reasonOf = (reply) => reply.hookSpecificOutput?.permissionDecisionReason;
export const contextOf = (reply) => reply.hookSpecificOutput?.additionalContext;
