// Answers one event from stdin. The launcher runs it from bytecode: see runtime.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { describeError } from '../protocol/diagnostic.js';
import { toHook } from '../sdk/definition.js';
import { answerEvent, type Current, parseEvent } from './answer.js';
import { type Compiled, evaluate, SDK, shieldProcess } from './evaluate.js';
import { type Loader, loadLatest } from './last-good.js';
import { REPLY_FLAG } from './wiring.js';

async function startHere(compiled: Compiled, projectDir: string): Promise<Current['handlers']> {
  const { declarations, call } = await evaluate(compiled, { projectDir });
  return { declarations, call, hooks: declarations.map((declaration) => toHook(declaration, 'project')) };
}

export async function main(projectDir: string, compile: Loader<unknown>['compile']): Promise<void> {
  const exit = shieldProcess();
  Object.defineProperty(process, 'stdout', { get: () => process.stderr });
  try {
    const input = parseEvent(readFileSync(0), projectDir);
    const current = await loadLatest(projectDir, { compile, start: (compiled) => startHere(compiled, projectDir) });
    writeFileSync(process.argv.includes(REPLY_FLAG) ? 3 : 1, await answerEvent(current, input, projectDir));
  } catch (error) {
    writeFileSync(2, `hookwright: ${describeError(error)}\n`);
    exit(1);
  }
  // A timer or a connection that a handler left open must not hold up the agent.
  exit(0);
}

/** Goes through a usual event with handlers of its own, since bytecode is kept only for functions that have run. */
export async function rehearse(projectDir: string): Promise<void> {
  const code = `const { on, deny, rewrite, context, simpleCommands } = __load('${SDK}');
    __loaded({ default: [
      on('PreToolUse', { matcher: 'Bash' }, async () => [rewrite({ timeout: 1 }), context('a')]),
      on('PreToolUse', { if: 'Bash(git *)' }, (input) => deny(simpleCommands(input.tool_input.command)[0].name)),
    ] });`;
  const compiled = { file: 'rehearsal', code, stamps: {}, origins: [] };
  const tool_input = { command: `cd a && git commit -m "b $c" 'd' | tee e 2>&1` };
  const event = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input });
  const handlers = await startHere(compiled, projectDir);
  await answerEvent({ handlers, notices: [] }, parseEvent(Buffer.from(event), projectDir), projectDir);
}
