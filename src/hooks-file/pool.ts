import type { Environment } from '../config/places.js';
import { describeError, HookwrightError } from '../protocol/diagnostic.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import { failure, type Reply } from '../protocol/reply.js';
import { HANDLER_TIMEOUT, limitMsOf, timedOut } from '../sdk/call-handler.js';
import type { Chain } from '../sdk/chain.js';
import { type Declaration, toHook } from '../sdk/definition.js';
import type { Compiled } from './evaluate.js';
import { HandlerProcess } from './handler-process.js';
import { toError } from './to-error.js';

const LOAD_SECONDS = 20;
/** A process reports its handler's timeout itself, unless it is stuck. */
const GRACE_MS = 500;
const MOST_BUSY = 16;
const MOST_IDLE = 4;

export interface PoolOptions {
  projectDir: string;
  env: Environment;
}

/** One version of a hooks file, in child processes. A handler has its process to itself, so a stuck one holds up no other. */
export class HandlerPool implements Chain {
  readonly hooks: readonly Hook[];
  readonly #idle: HandlerProcess[];
  readonly #busy = new Set<HandlerProcess>();
  readonly #waiting: (() => void)[] = [];
  #calls = 0;
  #isRetired = false;

  private constructor(
    readonly compiled: Compiled,
    readonly declarations: readonly Declaration[],
    private readonly options: PoolOptions,
    first: HandlerProcess,
  ) {
    this.hooks = declarations.map((declaration) => toHook(declaration, 'project'));
    this.#idle = [first];
  }

  static async start(compiled: Compiled, options: PoolOptions): Promise<HandlerPool> {
    const child = new HandlerProcess(options.projectDir, options.env);
    return new HandlerPool(compiled, await load(child, compiled, options), options, child);
  }

  async call(index: number, input: AnyInput, signal?: AbortSignal): Promise<Reply> {
    if (++this.#calls > MOST_BUSY) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let child = this.#idle.shift();
    while (child && !child.isAlive) child = this.#idle.shift();
    const isNew = !child;
    child ??= new HandlerProcess(this.options.projectDir, this.options.env);
    this.#busy.add(child);
    try {
      if (isNew) await load(child, this.compiled, this.options);
      return await this.#callIn(child, index, input, signal);
    } catch (error) {
      return failure('load-error', `could not be run (${describeError(error)})`);
    } finally {
      this.#release(child);
    }
  }

  /** Lets calls under way finish, and keeps no process after them. */
  retire(): void {
    this.#isRetired = true;
    for (const child of this.#idle.splice(0)) child.retire();
  }

  close(): void {
    this.retire();
    for (const child of this.#busy) child.kill('aborted');
  }

  async #callIn(child: HandlerProcess, index: number, input: AnyInput, signal?: AbortSignal): Promise<Reply> {
    const declaration = this.declarations[index] as Declaration;
    const reply = await child.request({ type: 'call', index, input }, limitMsOf(declaration, GRACE_MS), signal);
    if (reply === 'late') return timedOut(declaration);
    if (reply === 'aborted') return { kind: 'cancelled', why: 'the event was aborted' };
    if (reply === 'died') return failure('crashed', 'lost its process', 'Look for what ends it or uses up its memory.');
    // A late handler is still at work in there.
    if (reply.kind === 'failure' && reply.rule === HANDLER_TIMEOUT) child.kill('late');
    return reply;
  }

  #release(child: HandlerProcess): void {
    this.#busy.delete(child);
    if (this.#isRetired || !child.isAlive || this.#idle.length >= MOST_IDLE) child.retire();
    else this.#idle.push(child);
    // The oldest goes first, so that calls in turn all meet the same module state.
    this.#idle.sort((a, b) => a.startedAt - b.startedAt);
    this.#calls--;
    this.#waiting.shift()?.();
  }
}

async function load(child: HandlerProcess, compiled: Compiled, { projectDir }: PoolOptions): Promise<Declaration[]> {
  const response = await child.request({ type: 'load', compiled, projectDir }, LOAD_SECONDS * 1000);
  if (typeof response === 'string') {
    const problem = response === 'late' ? `did not load in ${LOAD_SECONDS} s` : 'ended their process while loading';
    const fix = 'Move work from the top of the file into handlers.';
    throw new HookwrightError('load-error', `The hooks ${problem}.`, fix, { file: compiled.file });
  }
  if ('declarations' in response) return response.declarations;
  child.retire();
  throw toError(response.error);
}
