import { delimiter, join } from 'node:path';
import type { Duplex } from 'node:stream';
import { foldersUp } from '../../common/paths.js';

export interface Ran {
  /** Undefined when it was ended, by the signal or by another. */
  exitCode?: number;
  /** The end of stdout and stderr together. */
  output: string;
}

export interface Surroundings {
  cwd: string;
  projectDir: string;
  signal: AbortSignal;
}

/** The shell's exit code for a program that is not there. */
export const NOT_FOUND = 127;
const KEPT_CHARACTERS = 3000;
const LAST_OUTPUT_MS = 200;

// A test runner starts many processes. The first part ends them all once descriptor 3 closes without a line,
// which happens on a timeout, and also when this process is killed.
const WATCHED = '{ read -r _ <&3 || kill -9 0; } >/dev/null 2>&1 & sh -c "$0" sh "$@" 2>&1 3<&-';

/** Runs a shell line as an npm script would be run. `args` become its `$1` and so on, and are never read as code. */
export function runCommand(
  line: string,
  args: readonly string[],
  { cwd, projectDir, signal }: Surroundings,
): Promise<Ran> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  // A new worktree has no packages of its own, so the project's come second.
  const bins = [...foldersUp(cwd), ...foldersUp(projectDir)].map((folder) => join(folder, 'node_modules', '.bin'));
  const env = { ...process.env, PATH: [...new Set(bins), process.env.PATH].join(delimiter) };
  const child = spawn('sh', ['-c', WATCHED, line, ...args], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const lifeline = child.stdio[3] as Duplex;
  const end = (): void => void lifeline.destroy();
  lifeline.on('error', end);
  if (signal.aborted) end();
  signal.addEventListener('abort', end);

  let output = '';
  child.stdout?.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_CHARACTERS);
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', () => {
      signal.removeEventListener('abort', end);
      lifeline.end('\n');
      // A daemon that it started may hold the output open for good.
      setTimeout(() => child.stdout?.destroy(), LAST_OUTPUT_MS).unref();
    });
    child.on('close', (exitCode) => resolve({ exitCode: exitCode ?? undefined, output: output.trim() }));
  });
}
