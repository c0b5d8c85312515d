import { type ChildProcess, fork } from 'node:child_process';
import { closeSync } from 'node:fs';
import type { Environment } from '../config/places.js';
import { signalGroup } from '../process/end-group.js';
import { type Diagnostic, HookwrightError } from '../protocol/diagnostic.js';
import type { AnyInput } from '../protocol/inputs.js';
import { failure, type Reply } from '../protocol/reply.js';
import { HANDLER_TIMEOUT, timedOut } from '../sdk/call-handler.js';
import type { Turn } from '../sdk/chain.js';
import { type Declaration, secondsOf } from '../sdk/definition.js';
import type { Compiled } from './evaluate.js';
import { openJournal, readJournal } from './journal.js';
import { programFile } from './programs.js';
import { toError } from './to-error.js';

export type LoadRequest = { compiled: Compiled; projectDir: string; isResident: boolean };
export type LoadResponse = { declarations: Declaration[] } | { error: Diagnostic };
export type CallRequest = { serial: number; indexes: readonly number[]; input: AnyInput };

/** Why there is no response. The process is gone after any of these. */
type Silence = 'late' | 'aborted' | 'died';

const LOAD_SECONDS = 20;
/** A process reports its handler's timeout itself, unless it is stuck. */
const GRACE_MS = 300;
const POLL_MS = 100;

/** A child process for handlers, which takes one request at a time. All that it prints goes to this process's stderr. */
export class HandlerProcess {
  readonly startedAt = performance.now();
  isAlive = true;
  readonly #child: ChildProcess;
  readonly #journal = openJournal();
  #declarations: readonly Declaration[] = [];
  #serial = 0;
  #isRetired = false;
  #settle?: (response: unknown) => void;

  constructor(
    private readonly projectDir: string,
    env: Environment,
  ) {
    this.#child = fork(programFile('handler-process'), {
      cwd: projectDir,
      env: { ...env, CLAUDE_PROJECT_DIR: projectDir },
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc', this.#journal],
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

  async load(compiled: Compiled, isResident = false): Promise<readonly Declaration[]> {
    const deadline = performance.now() + LOAD_SECONDS * 1000;
    const request = { compiled, projectDir: this.projectDir, isResident };
    const response = await this.#request<LoadResponse>(request, () => deadline);
    if (typeof response === 'object' && 'declarations' in response) {
      this.#declarations = response.declarations;
      return response.declarations;
    }
    this.retire();
    if (typeof response === 'object') throw toError(response.error);
    const problem = response === 'late' ? `did not load in ${LOAD_SECONDS} s` : 'lost their process while loading';
    const fix = 'Move work from the top of the file into handlers.';
    throw new HookwrightError('load-error', `The hooks ${problem}.`, fix, { file: compiled.file });
  }

  /** See `Chain.callMany`. A handler that is stuck or crashes costs the process, and no reply but its own. */
  async callMany(indexes: readonly number[], input: AnyInput, signal?: AbortSignal): Promise<Turn[]> {
    const serial = ++this.#serial;
    let done: Turn[] = [];
    let since = performance.now();
    const catchUp = (): Declaration => {
      const turns = readJournal(this.#journal, serial);
      if (turns.length > done.length) [done, since] = [turns, performance.now()];
      return this.#declarations[indexes[done.length] ?? -1] as Declaration;
    };
    const deadline = (): number => secondsOf(catchUp()) * 1000 + since + GRACE_MS;

    const response = await this.#request<Turn[]>({ serial, indexes, input }, deadline, signal);
    if (typeof response === 'string') {
      const reply = explainSilence(response, catchUp());
      const durationMs = performance.now() - since;
      return [...done, { reply, startedAt: Math.round(Date.now() - durationMs), durationMs }];
    }
    // A late handler is still at work in there.
    if (response.some(({ reply }) => reply.kind === 'failure' && reply.rule === HANDLER_TIMEOUT)) this.kill('late');
    return response;
  }

  /** Ends it together with whatever its handlers started. */
  kill(why: Silence): void {
    if (this.isAlive && this.#child.pid !== undefined) signalGroup(this.#child.pid, 'SIGKILL');
    this.isAlive = false;
    this.#settle?.(why);
  }

  /** Ends it, and leaves what its handlers started on purpose. It is the last call on every process. */
  retire(): void {
    if (!this.#isRetired) closeSync(this.#journal);
    [this.#isRetired, this.isAlive] = [true, false];
    this.#child.kill('SIGKILL');
  }

  #request<Response>(
    request: LoadRequest | CallRequest,
    deadline: () => number,
    signal?: AbortSignal,
  ): Promise<Response | Silence> {
    return new Promise((resolve) => {
      const watch = setInterval(() => deadline() < performance.now() && this.kill('late'), POLL_MS);
      const abort = (): void => this.kill('aborted');
      this.#settle = (response) => {
        this.#settle = undefined;
        clearInterval(watch);
        signal?.removeEventListener('abort', abort);
        resolve(response as Response | Silence);
      };
      if (signal?.aborted) return abort();
      this.#child.send(request);
      signal?.addEventListener('abort', abort);
    });
  }
}

function explainSilence(silence: Silence, declaration: Declaration): Reply {
  if (silence === 'late') return timedOut(declaration);
  if (silence === 'aborted') return { kind: 'cancelled', why: 'the event was aborted' };
  return failure('crashed', 'lost its process', 'Look for what ends it or uses up its memory.');
}
