// Holds a hooks file's code for a parent that must outlive whatever the code does. It runs one request at a time.
import { HookwrightError } from '../protocol/diagnostic.js';
import { type Evaluated, evaluate, shieldProcess } from './evaluate.js';
import type { Request, Responses } from './handler-process.js';

// The channel is the runner's alone: some libraries report to any parent that they find.
const send = process.send?.bind(process);
process.send = undefined;
const exit = shieldProcess((error) => console.error('An error was thrown outside any handler:', error));
let hooks: Evaluated;
let projectDir: string;

async function answer(request: Request): Promise<Responses[Request['type']]> {
  if (request.type === 'call') {
    try {
      process.chdir(request.input.cwd);
    } catch {
      process.chdir(projectDir);
    }
    return hooks.call(request.index, request.input);
  }
  try {
    projectDir = request.projectDir;
    hooks = await evaluate(request.compiled, { projectDir, isWatched: true });
    return { declarations: hooks.declarations };
  } catch (error) {
    if (error instanceof HookwrightError) return { error: error.diagnostic };
    throw error;
  }
}

process.on('message', async (request: Request) => send?.(await answer(request)));
process.on('disconnect', () => exit(0));
