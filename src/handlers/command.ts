import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from '../process/find-program.js';
import { FAULT, type ProcessExit, type RunningProcess } from '../process/types.js';
import { type Diagnostic, describeError, diagnose } from '../protocol/diagnostic.js';
import { EVENTS } from '../protocol/events.js';
import { type ConfiguredHandler, isBackground } from '../protocol/handlers.js';
import { LIMITS, megabytes } from '../protocol/limits.js';
import { type Failure, failure, type Reply } from '../protocol/reply.js';
import type { HandlerHost, HookCall, Question } from './call.js';
import { type CommandContext, type CommandLine, planCommandLine } from './command-line.js';
import { parseQuestion, StdoutFilter } from './command-stdout.js';

interface CommandCall extends HookCall<ConfiguredHandler<'command'>> {
  /** Keeps the timeout from running until the returned function is called. */
  holdTimeout?(): () => void;
}

export async function runCommand(call: CommandCall): Promise<Reply> {
  const { hook, host, input } = call;
  const { plugin } = hook;
  if (plugin && !existsSync(plugin.root)) {
    return {
      ...failure(
        'missing-plugin',
        `belongs to a plugin whose folder ${plugin.root} is gone`,
        'Install the plugin again.',
      ),
      neverBlocks: true,
    };
  }
  if (plugin) mkdirSync(plugin.dataDir, { recursive: true });

  const envFile = EVENTS[hook.event].envFile ? host.openEnvFile(hook) : undefined;
  try {
    const context = {
      platform: process.platform,
      env: host.env,
      projectDir: host.projectDir,
      sessionId: input.session_id,
      plugin,
      envFile: envFile?.path,
    };
    const line = planCommandLine(
      hook.handler,
      process.platform === 'win32' ? { ...context, ...windowsShells(host) } : context,
    );
    return 'kind' in line ? line : await runProcess(call, line);
  } finally {
    envFile?.done();
  }
}

function windowsShells({ env }: HandlerHost): Pick<CommandContext, 'gitBash' | 'powerShell'> {
  const path = env.PATH ?? env.Path;
  const git = findProgram('git', path);
  const gitBash = [env.CLAUDE_CODE_GIT_BASH_PATH, git && join(dirname(git), '..', 'bin', 'bash.exe')].find(
    (file) => file && existsSync(file),
  );
  return { gitBash, powerShell: findProgram('pwsh', path) ?? findProgram('powershell', path) };
}

async function runProcess(call: CommandCall, line: CommandLine): Promise<Reply> {
  const { hook, host, output } = call;
  const diagnostics: Diagnostic[] = [];
  const cwd = workingDirectory(call, diagnostics);
  const keepStdinOpen = hook.handler.interactive === true;
  const background = isBackground(hook.handler);
  const stdout = new StdoutFilter({
    onText: (text) => {
      output.stdout += text;
    },
    onBackground: (timeoutMs) => {
      call.moveToBackground(timeoutMs);
      running.moveToBackground();
    },
    onQuestion: keepStdinOpen
      ? (question) => void answer(call, running, { ...question, hook: hook.label }, diagnostics)
      : undefined,
  });
  const running = host.launch(
    { ...line, cwd, input: call.payload(), keepStdinOpen, background, outputLimit: LIMITS.outputBytes },
    (stream, text) => {
      if (stream === 'stdout') stdout.add(text);
      else output.stderr += text;
    },
    call.holdTimeout?.(),
  );
  call.onStop(running.end);
  const exit = await running.exited;
  stdout.flush();

  for (const stream of exit.truncated) {
    const message = `${stream} passed the limit of ${megabytes(LIMITS.outputBytes)}, and the rest was thrown away.`;
    diagnostics.push(diagnose('warning', 'output-truncated', message, 'Print less, or write it to a file.'));
  }
  if (exit.withoutHelper) {
    const message = `The hook was started without the helper process, because ${exit.withoutHelper}.`;
    const fix = 'Run the host on Node with hookwright left out of its bundle, or set the helper to "auto".';
    diagnostics.push(diagnose('warning', 'helper-unavailable', message, fix));
  }
  if (!keepStdinOpen && parseQuestion(output.stdout.split('\n', 1)[0] ?? '')) {
    diagnostics.push(
      diagnose(
        'warning',
        'question-ignored',
        'The question was not put to the user, since stdin is already closed.',
        'Add "interactive": true to the handler.',
      ),
    );
  }
  const failed = failureOf(exit, line);
  return failed
    ? { ...failed, stderr: output.stderr, diagnostics }
    : { kind: 'output', ...output, exitCode: exit.exitCode, diagnostics };
}

function workingDirectory({ input, host }: CommandCall, diagnostics: Diagnostic[]): string {
  if (existsSync(input.cwd)) return input.cwd;
  const message = `The working directory ${input.cwd} is gone, so the hook ran in the project root.`;
  diagnostics.push(diagnose('warning', 'cwd-gone', message, 'Move the session to a folder that exists.'));
  return host.projectDir;
}

/** Without an answer stdin is closed, so that the hook reads end of file instead of waiting for ever. */
async function answer(
  call: CommandCall,
  running: RunningProcess,
  question: Question,
  diagnostics: Diagnostic[],
): Promise<void> {
  let why = call.host.ask ? 'no option was chosen' : 'this host cannot ask its user';
  try {
    const selected = await call.host.ask?.(question, { signal: call.signal });
    if (selected !== undefined) return running.write(`${JSON.stringify({ prompt_response: question.id, selected })}\n`);
  } catch (error) {
    why = describeError(error);
  }
  diagnostics.push(
    diagnose(
      'warning',
      'question-unanswered',
      `The question "${question.message}" got no answer: ${why}.`,
      'Let the hook fall back on a default at end of input.',
    ),
  );
  running.closeStdin();
}

const START_FIXES = new Map([
  ['ENOENT', 'Check that the program is installed, and its path. With "args", "command" is the program alone.'],
  ['EACCES', 'Make it executable (chmod +x).'],
  ['E2BIG', 'Move the command into a script.'],
  ['EMFILE', 'Raise the limit on open files (ulimit -n).'],
]);

function failureOf({ error, signal }: ProcessExit, line: CommandLine): Failure | undefined {
  if (error?.code === FAULT.helperLost)
    return failure(
      'helper-lost',
      `was ended and not run again, because ${error.message}`,
      'Find what ends the helper. Give a guard "onFailure": "block" so that it blocks in such a case.',
    );
  if (error?.code === FAULT.crowdedOut)
    return failure('too-many-processes', error.message, 'Make background hooks shorter, or raise maxProcesses.');
  if (error)
    return failure(
      'cannot-start',
      `could not run ${line.file} (${error.code ?? error.message})`,
      START_FIXES.get(error.code ?? '') ?? 'Try the command by hand.',
    );
  return signal ? failure('signal', `was ended by ${signal}`, 'Try the command by hand.') : undefined;
}
