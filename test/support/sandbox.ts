import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { createEngine } from '../../src/index.js';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(REPO, 'dist/cli.js');
/** TypeScript's native compiler, which takes a fraction of the time that `tsc` does. */
export const COMPILER = path.join(REPO, 'node_modules/@typescript/native-preview/bin/tsgo');

export const command = (text, more = {}) => ({ type: 'command', command: text, ...more });
export const prints = (json, more = {}) => command(`printf '%s\\n' '${JSON.stringify(json)}'`, more);
export const own = (event, fields) => ({ hookSpecificOutput: { hookEventName: event, ...fields } });
export const bash = (text) => ({ tool_name: 'Bash', tool_input: { command: text }, tool_use_id: 'toolu_1' });
export const texts = (messages) => messages.map((message) => message.text);
export const rules = ({ diagnostics }) => diagnostics.map((diagnostic) => diagnostic.rule);

/** Settings with one group of handlers under one event. */
export const hooksOn = (event, ...handlers) => ({ hooks: { [event]: [{ hooks: handlers }] } });

/** A zombie counts as gone: it only waits for a parent to collect it. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A temporary `project/`, `home/` and `managed/`. Objects are written as JSON, and `#!` files are made executable. */
export function sandbox(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'box-')));
  const at = (name) => path.join(root, name);
  for (const folder of ['project', 'home', 'managed']) fs.mkdirSync(at(folder));
  const env = { PATH: process.env.PATH, HOME: at('home'), TMPDIR: root, HOOKWRIGHT_MANAGED_DIR: at('managed') };

  const box = {
    root,
    project: at('project'),
    env,
    path: at,
    exists: (name) => fs.existsSync(at(name)),
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    write(name, content) {
      const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), isRaw ? content : JSON.stringify(content, null, 2));
      if (typeof content === 'string' && content.startsWith('#!')) fs.chmodSync(at(name), 0o755);
    },
    /** A trusted engine that is closed when the test ends. */
    async engine(options = {}) {
      const engine = await createEngine({
        projectDir: box.project,
        trusted: true,
        ...options,
        // A worker grows past the size at which each engine would start a helper. test/process/ covers the helper.
        env: { ...env, HOOKWRIGHT_HELPER: 'off', ...options.env },
      });
      onTestFinished(() => engine.close());
      return engine;
    },
    session: async (engineOptions = {}, sessionOptions = {}) =>
      (await box.engine(engineOptions)).session(sessionOptions),
    /** Runs Node without a controlling terminal. The promise also carries `child`. */
    node(args, { stdin = '', env: more = {}, cwd = box.project } = {}) {
      const child = spawn(process.execPath, args, { cwd, env: { ...env, ...more }, detached: true });
      const output = { stdout: '', stderr: '' };
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (text) => {
          output[stream] += text;
        });
      }
      child.stdin.on('error', () => {}).end(stdin);
      const done = new Promise((resolve) =>
        child.on('close', (code) => resolve({ code, ...output, json: () => JSON.parse(output.stdout) })),
      );
      return Object.assign(done, { child });
    },
    /** Runs the built command line. */
    cli: (args, options = {}) => box.node([CLI, ...args], options),
  };
  for (const [name, content] of Object.entries(files)) box.write(name, content);
  return box;
}

/** A sandbox whose project has these settings. */
export const project = (settings, files = {}) => sandbox({ 'project/.claude/settings.json': settings, ...files });
