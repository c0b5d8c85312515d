import { canBlock, EVENTS } from './events.js';
import { failsClosed, isInCode } from './handlers.js';
import type { Hook } from './hook.js';
import type { Failure } from './reply.js';
import { excerpt } from './text.js';
import { block, note, type Reading } from './verdict.js';

/** Whether a hook that gave no usable answer counts as a block. */
export function blocksOnFailure({ hook, facts }: Reading): boolean {
  return facts.plain === 'path' || (failsClosed(hook.handler) && !facts.neverFailsClosed);
}

/** The failure of a prompt or agent hook on an event that neither runs nor skips it. */
export function failsUnstarted({ event, handler: { type } }: Hook): Failure | undefined {
  const { modelHookRefuses, types } = EVENTS[event];
  if (!modelHookRefuses || (type !== 'prompt' && type !== 'agent')) return undefined;
  const problem = `is of the type ${type}, which ${event} does not run but counts as a refusal`;
  return { kind: 'failure', rule: 'unsupported-type', problem, fix: `Use one of ${types.join(', ')}.` };
}

export function applyFailure(reading: Reading, failure: Failure): void {
  const { hook, facts, verdict } = reading;
  const stderr = failure.stderr?.trim();
  const summary = `The hook ${failure.problem}${failure.problem.endsWith('.') ? '' : '.'}`;
  const text = `${hook.event} hook ${failure.problem}${stderr ? `: ${stderr}` : ''}`;
  const lateCallback = failure.rule === 'timeout' && hook.handler.type === 'callback' && facts.lateCallbackBlocks;
  const blocks =
    !failure.neverBlocks && (lateCallback || failure.rule === 'unsupported-type' || blocksOnFailure(reading));

  note(reading, 'error', failure.rule, summary, failure.fix);
  if (blocks) verdict.isFinal = true;
  if (facts.removes && !isInCode(hook.handler)) verdict.blocked = true;
  else if (blocks) block(reading, text, true);
  // On a worktree event, a hook that merely failed leaves the others free to do the work.
  const isMereFailure = failure.rule === 'unsupported-type' || !failsClosed(hook.handler);
  if (blocks && isMereFailure && (facts.plain === 'path' || facts.removes)) delete verdict.isFinal;
  if (!verdict.toUser.includes(text)) verdict.toUser.push(text);
  if (failsClosed(hook.handler) && facts.neverFailsClosed) {
    note(
      reading,
      'warning',
      'on-failure-ignored',
      `onFailure: "block" is not honoured on ${hook.event}.`,
      'Exit 2 to block.',
    );
  }
  verdict.status = 'failed';
  verdict.error = failure.problem;
}

export function exitFailure(reading: Reading, exitCode: number, stderr: string): Failure {
  const advice =
    exitCode === 1 && canBlock(reading.facts)
      ? 'Only exit 2 blocks: use it if a block was meant.'
      : 'Exit 0 on success.';
  const fix = exitCode === 126 ? 'Make the script executable (chmod +x).' : advice;
  return { kind: 'failure', rule: 'exit-code', problem: `exited with code ${exitCode}`, fix, stderr };
}

const MISSING_SCRIPT =
  /can't open (?:file|perl script)|cannot open \S|Cannot find module|: (?:command )?not found$|^(?:\S*\/)?(?:ba|z)?sh: .*No such file or directory$/m;
const SHELL_SYNTAX = /^\S+: (?:-c: )?(?:line )?\d+: [Ss]yntax error/m;

/** Some interpreters exit 2 when they cannot even start a script, which reads as a block. */
export function explainExit(reading: Reading, exitCode: number, stderr: string): void {
  const head = stderr.slice(0, 2000);
  const line = (pattern: RegExp): string | undefined => head.split('\n').find((text) => pattern.test(text));
  const effect = exitCode === 2 ? ' Its exit code 2 counts as a block, every time.' : '';
  const missing = line(MISSING_SCRIPT);
  const broken = line(SHELL_SYNTAX);
  if (missing) {
    const fix = 'Check the path, and start it with "$CLAUDE_PROJECT_DIR"/ so that it is found from any folder.';
    note(
      reading,
      'error',
      'missing-script',
      `The script or program is missing: ${excerpt(missing, 200)}.${effect}`,
      fix,
    );
  } else if (broken) {
    const fix = 'Commands run in /bin/sh: use POSIX syntax, or move the code to a script that starts with #!/bin/bash.';
    note(
      reading,
      'error',
      'shell-syntax',
      `The shell could not read the command: ${excerpt(broken, 200)}.${effect}`,
      fix,
    );
  }
}
