// Keeps the agent working while the tests fail, and gives up after a few tries rather than never.
import { exec } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { block, message, on } from 'hookwright/sdk';

const TEST_COMMAND = 'npm test';
const MOST_TRIES = 3;

/** A file, since each event may run in a new process. It is there from an edit until the tests pass, and counts tries. */
function marker(projectDir: string, sessionId: string) {
  const folder = join(projectDir, '.claude', 'untested');
  const file = join(folder, encodeURIComponent(sessionId));
  return {
    read: () => (existsSync(file) ? Number(readFileSync(file, 'utf8')) : undefined),
    remove: () => rmSync(file, { force: true }),
    write(tries: number) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, '.gitignore'), '*\n');
      writeFileSync(file, String(tries));
    },
  };
}

export default [
  on('PostToolUse', { matcher: 'Edit|Write|NotebookEdit', name: 'note an edit' }, ({ session_id }, { projectDir }) => {
    const untested = marker(projectDir, session_id);
    untested.write(untested.read() ?? 0);
  }),

  on('Stop', { name: 'tests pass', timeout: 300 }, async ({ session_id, stop_hook_active }, { projectDir, signal }) => {
    const untested = marker(projectDir, session_id);
    const counted = untested.read();
    // A turn that only answered a question need not wait for the tests.
    if (counted === undefined) return undefined;

    const failure = await promisify(exec)(TEST_COMMAND, { cwd: projectDir, signal, maxBuffer: 64 * 1024 ** 2 }).then(
      () => undefined,
      (error) => `${error.stdout}${error.stderr}`.slice(-3000),
    );
    const tries = stop_hook_active ? counted : 0;
    if (failure !== undefined && tries < MOST_TRIES) {
      untested.write(tries + 1);
      return block(`${TEST_COMMAND} fails. Fix that before you finish. Its output ends:\n${failure}`);
    }
    untested.remove();
    return failure === undefined ? undefined : message(`${TEST_COMMAND} still fails after ${MOST_TRIES} tries.`);
  }),
];
