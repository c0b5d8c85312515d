import { spawn } from 'node:child_process';
import { expect, onTestFinished } from 'vitest';
import { CLI } from './sandbox.js';

// Node cannot open a pseudo-terminal by itself.
const RELAY = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

/** Runs a shell line on a real terminal. `hookwright` in it is the built command line. */
export function onTerminal(box, line, env = {}) {
  const script = `stty rows 40 cols 200; hookwright() { exec "${process.execPath}" "${CLI}" "$@"; }; ${line}`;
  const child = spawn('python3', ['-c', RELAY, '/bin/sh', '-c', script], {
    cwd: box.project,
    env: { ...box.env, TERM: 'xterm', ...env },
  });
  onTestFinished(() => void child.kill());
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text;
  });
  const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, screen })));
  return {
    done,
    type: (keys) => child.stdin.write(keys),
    shows: (text) => expect.poll(() => screen, { timeout: 30_000 }).toContain(text),
  };
}
