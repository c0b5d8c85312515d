import { type ChildProcess, fork } from 'node:child_process';
import type { Environment } from '../config/places.js';
import { signalGroup } from '../process/end-group.js';
import type { Diagnostic } from '../protocol/diagnostic.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { Reply } from '../protocol/reply.js';
import type { Declaration } from '../sdk/definition.js';
import type { Compiled } from './evaluate.js';
import { programFile } from './programs.js';

export type Request =
  { type: 'load'; compiled: Compiled; projectDir: string } | { type: 'call'; index: number; input: AnyInput };

export interface Responses {
  load: { declarations: Declaration[] } | { error: Diagnostic };
  call: Reply;
}

/** Why there is no response. The process is gone after any of these. */
export type Silence = 'late' | 'aborted' | 'died';

/** A child process for handlers. All that it prints goes to this process's stderr. */
export class HandlerProcess {
  readonly startedAt = performance.now();
  isAlive = true;
  readonly #child: ChildProcess;
  #settle?: (response: unknown) => void;

  constructor(projectDir: string, env: Environment) {
    this.#child = fork(programFile('handler-process'), {
      cwd: projectDir,
      env: { ...env, CLAUDE_PROJECT_DIR: projectDir },
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc'],
      detached: process.platform !== 'win32',
    });
    const died = (): void => {
      this.isAlive = false;
      this.#settle?.('died');
    };
    this.#child.on('message', (response) => this.#settle?.(response));
    this.#child.on('error', died).on('exit', died);
    // Only the timer of an open request keeps the parent alive. The child ends when the parent does.
    this.#child.unref();
    this.#child.channel?.unref();
  }

  request<R extends Request>(
    request: R,
    limitMs: number,
    signal?: AbortSignal,
  ): Promise<Responses[R['type']] | Silence> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.kill('late'), limitMs);
      const abort = (): void => this.kill('aborted');
      this.#settle = (response) => {
        this.#settle = undefined;
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        resolve(response as Responses[R['type']] | Silence);
      };
      signal?.addEventListener('abort', abort);
      if (signal?.aborted) abort();
      else this.#child.send(request);
    });
  }

  /** Ends it together with whatever its handlers started. */
  kill(why: Silence): void {
    if (this.isAlive && this.#child.pid !== undefined) signalGroup(this.#child.pid, 'SIGKILL');
    this.#settle?.(why);
    this.retire();
  }

  /** Ends it, and leaves what its handlers started on purpose. */
  retire(): void {
    this.isAlive = false;
    this.#child.kill('SIGKILL');
  }
}
