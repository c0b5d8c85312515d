import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { project, sandbox } from '../support/sandbox.js';
import { ROOT, writeFiles } from './project.mjs';

export const on = (event, matcher, ...hooks) => ({ [event]: [{ matcher, hooks }] });

/** Every file and folder under a folder, with the bytes of each file. */
export function treeOf(folder) {
  const entries = fs.readdirSync(folder, { recursive: true }).map((name) => [name, path.join(folder, name)]);
  return Object.fromEntries(
    entries.map(([name, file]) => [name, fs.statSync(file).isFile() ? fs.readFileSync(file, 'hex') : null]),
  );
}

/** Runs a command of an agent's wiring on a native event. The result also has the fields of the reply's last line. */
export function runWired(command, native, options, shell = '/bin/sh') {
  const child = spawn(shell, ['-c', command], options);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  child.stdin.on('error', () => {}).end(JSON.stringify(native));
  const reply = () => JSON.parse(output.stdout.trim().split('\n').at(-1) || '{}');
  const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output, ...reply() })));
  return Object.assign(done, { child });
}

export const casesOf = (host) => fs.readdirSync(path.join(import.meta.dirname, 'cases', host));

export function readCase(host, name, root = ROOT) {
  return JSON.parse(
    fs.readFileSync(path.join(import.meta.dirname, 'cases', host, name), 'utf8').replaceAll(ROOT, root),
  );
}

/** A sandbox with the files of a recorded case, whose environment this process takes on. */
export function openCase(host, name) {
  const box = sandbox();
  const recorded = readCase(host, name, box.root);
  writeFiles(box.root, recorded.files);
  for (const [variable, value] of Object.entries(box.env)) vi.stubEnv(variable, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return { ...recorded, box };
}

/** Parallel hooks write in any order. */
export const sorted = (events) => events.map((event) => JSON.stringify(event)).sort();

/** A package in the project is found first, so this takes the place of the real bridge. */
export const breakBridge = (box) =>
  box.write('project/node_modules/hookwright/dist/bridge.js', 'throw new Error("Torn")');

/** A project that is wired to Codex, whose events go through the very command that Codex would run. */
export async function bridged(hooks, files = {}, flags = []) {
  const box = project({ hooks }, files);
  expect(await box.cli(['install', '--host', 'codex', '--trust', ...flags])).toMatchObject({ code: 0, stderr: '' });
  const wiring = JSON.parse(box.read(`${flags.includes('user') ? 'home' : 'project'}/.codex/hooks.json`)).hooks;

  function send(event, fields = {}, { cwd = box.project, env } = {}) {
    const { command } = wiring[event].at(-1).hooks[0];
    return runWired(
      command,
      { session_id: 'one', cwd, hook_event_name: event, ...fields },
      { cwd, env: { ...box.env, ...env } },
    );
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
