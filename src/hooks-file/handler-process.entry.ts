// Holds a hooks file's code for a parent that must outlive whatever the code does.
import { HookwrightError } from '../protocol/diagnostic.js';
import { mayRewrite, type Turn, takeTurn } from '../sdk/chain.js';
import { compileEagerly } from './compile-eagerly.js';
import { type Evaluated, evaluate, shieldProcess } from './evaluate.js';
import type { CallRequest, LoadRequest, LoadResponse } from './handler-process.js';
import { writeJournal } from './journal.js';

// The channel is the runner's alone: some libraries report to any parent that they find.
const send = process.send?.bind(process);
process.send = undefined;
const exit = shieldProcess();
const projectDir = process.cwd();
let hooks: Evaluated;

/** In a thread of its own: a handler that is stuck would never hear `disconnect`, and would spin for good. */
function endWithParent(): void {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(-process.pid, 'SIGKILL'), 2000)`;
  new Worker(watch, { eval: true }).unref();
}

async function load(request: LoadRequest): Promise<LoadResponse> {
  if (request.isResident) {
    endWithParent();
    compileEagerly();
  }
  try {
    hooks = await evaluate(request.compiled, { projectDir: request.projectDir, isWatched: true });
    return { declarations: hooks.declarations };
  } catch (error) {
    if (error instanceof HookwrightError) return { error: error.diagnostic };
    throw error;
  }
}

async function callMany({ serial, indexes, input }: CallRequest): Promise<Turn[]> {
  try {
    process.chdir(input.cwd);
  } catch {
    process.chdir(projectDir);
  }
  const turns: Turn[] = [];
  for (const index of indexes) {
    if (turns.length > 0) writeJournal({ serial, turns });
    const turn = await takeTurn(hooks, index, input);
    turns.push(turn);
    // The parent decides how to go on after either.
    if (mayRewrite(turn.reply) || turn.reply.kind === 'failure') break;
  }
  return turns;
}

process.on('message', async (request: LoadRequest | CallRequest) => {
  send?.(await ('compiled' in request ? load(request) : callMany(request)));
});
process.on('disconnect', () => exit(0));
