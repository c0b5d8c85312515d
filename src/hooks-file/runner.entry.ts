// Answers one event from stdin. The launcher runs it from bytecode: see runtime.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { describeError } from '../protocol/diagnostic.js';
import { answerEvent, type Handlers, parseEvent } from './answer.js';
import { APART_FLAG, answerApart, startHere } from './fresh-process.js';
import { type Loader, loadLatest } from './last-good.js';
import { shieldProcess } from './shield.js';
import { REPLY_FLAG } from './wiring.js';

export async function main(projectDir: string, compile: Loader<Handlers>['compile']): Promise<void> {
  const exit = shieldProcess();
  // Any end but the one below is a failure, or a guard that never answered would pass for one that agreed.
  process.exitCode = 1;
  Object.defineProperty(process, 'stdout', { get: () => process.stderr });
  try {
    const stdin = readFileSync(0);
    if (process.argv.includes(APART_FLAG)) await answerApart(stdin, projectDir);
    else writeFileSync(process.argv.includes(REPLY_FLAG) ? 3 : 1, await answer(stdin, projectDir, compile));
  } catch (error) {
    writeFileSync(2, `hookwright: ${describeError(error)}\n`);
    exit(1);
  }
  // A timer or a connection that a handler left open must not hold up the agent.
  exit(0);
}

async function answer(stdin: Buffer, projectDir: string, compile: Loader<Handlers>['compile']): Promise<string> {
  const input = parseEvent(stdin, projectDir);
  const current = await loadLatest(projectDir, { compile, start: (compiled) => startHere(compiled, projectDir) });
  return answerEvent(current, input, projectDir);
}
