import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram } from '../process/find-program.js';
import type { RunningProcess } from '../process/types.js';
import { type Diagnostic, describeError, diagnose } from '../protocol/diagnostic.js';
import { EVENTS } from '../protocol/events.js';
import { type ConfiguredHandler, isBackground } from '../protocol/handlers.js';
import { LIMITS } from '../protocol/limits.js';
import { readStdout } from '../protocol/read-stdout.js';
import { failure, type Reply } from '../protocol/reply.js';
import type { HandlerHost, HookCall, Question } from './call.js';
import { diagnoseExit, exitCodeOf, failureOf } from './command-exit.js';
import { type CommandContext, type CommandLine, planCommandLine } from './command-line.js';
import { parseQuestion, StdoutFilter } from './command-stdout.js';

type CommandCall = HookCall<ConfiguredHandler<'command'>>;

export async function runCommand(call: CommandCall): Promise<Reply> {
  const { hook, host } = call;
  const { skillRoot } = hook;
  // Of its plugin, a skill's hook is given the folder and nothing else.
  const plugin = skillRoot ? undefined : hook.plugin;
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

  const diagnostics: Diagnostic[] = [];
  const envFile = EVENTS[hook.event].envFile ? host.openEnvFile(hook, diagnostics) : undefined;
  try {
    const line = planCommandLine(hook.handler, { ...commandContext(call), plugin, skillRoot, envFile: envFile?.path });
    return 'kind' in line ? line : await runProcess(call, line, diagnostics);
  } finally {
    envFile?.done();
  }
}

export function commandContext({ host, input }: HookCall): CommandContext {
  const context = {
    platform: process.platform,
    env: host.env,
    projectDir: host.projectDir,
    sessionId: input.session_id,
    effort: input.effort?.level,
  };
  return process.platform === 'win32' ? { ...context, ...windowsShells(host) } : context;
}

function windowsShells({ env }: HandlerHost): Pick<CommandContext, 'gitBash' | 'powerShell'> {
  const path = env.PATH ?? env.Path;
  const git = findProgram('git', path);
  const gitBash = [env.CLAUDE_CODE_GIT_BASH_PATH, git && join(dirname(git), '..', 'bin', 'bash.exe')].find(
    (file) => file && existsSync(file),
  );
  return { gitBash, powerShell: findProgram('pwsh', path) ?? findProgram('powershell', path) };
}

async function runProcess(call: CommandCall, line: CommandLine, diagnostics: Diagnostic[]): Promise<Reply> {
  const { hook, host, output } = call;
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
    call.holdTimeout(),
  );
  call.onStop(running.end);
  const exit = await running.exited;
  stdout.flush();

  diagnostics.push(...diagnoseExit(exit));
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
  // A reply that was printed before a signal counts, as it does before any other bad exit.
  if (exit.signal && readStdout(output.stdout).kind === 'json')
    return { kind: 'output', ...output, exitCode: exitCodeOf(exit.signal), diagnostics };
  const failed = failureOf(exit, line.file);
  return failed
    ? { ...failed, stderr: output.stderr, diagnostics }
    : { kind: 'output', ...output, exitCode: exit.exitCode, isStillOpen: exit.isStillOpen, diagnostics };
}

function workingDirectory({ input, host }: CommandCall, diagnostics: Diagnostic[]): string {
  if (existsSync(input.cwd)) return input.cwd;
  const folder = [host.projectDir, host.env.HOME].find((other) => other && existsSync(other)) ?? tmpdir();
  const message = `The working directory ${input.cwd} is gone, so the hook ran in ${folder}.`;
  diagnostics.push(diagnose('warning', 'cwd-gone', message, 'Move the session to a folder that exists.'));
  return folder;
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
