import type { Environment } from '../config/places.js';
import { describeError } from '../protocol/diagnostic.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import { failure, type Reply } from '../protocol/reply.js';
import type { Chain, Turn } from '../sdk/chain.js';
import { type Declaration, toHook } from '../sdk/definition.js';
import type { Compiled } from './evaluate.js';
import { HandlerProcess } from './handler-process.js';

const MOST_BUSY = 16;
const MOST_IDLE = 4;

export interface PoolOptions {
  projectDir: string;
  env: Environment;
  /** Nobody sees a resident process that its parent left behind, so it spends a thread on noticing that. */
  isResident?: boolean;
}

/** One version of a hooks file, in child processes. An event has its process to itself, so a stuck one holds up no other. */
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
    return new HandlerPool(compiled, await child.load(compiled, options.isResident), options, child);
  }

  async call(index: number, input: AnyInput, signal?: AbortSignal): Promise<Reply> {
    const [turn] = await this.callMany([index], input, signal);
    return (turn as Turn).reply;
  }

  async callMany(indexes: readonly number[], input: AnyInput, signal?: AbortSignal): Promise<Turn[]> {
    if (++this.#calls > MOST_BUSY) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    while (this.#idle[0]?.isAlive === false) this.#idle.shift()?.retire();
    const warm = this.#idle.shift();
    let child: HandlerProcess | undefined;
    try {
      child = warm ?? new HandlerProcess(this.options.projectDir, this.options.env);
      this.#busy.add(child);
      if (!warm) await child.load(this.compiled, this.options.isResident);
      return await child.callMany(indexes, input, signal);
    } catch (error) {
      const reply = failure('load-error', `could not be run (${describeError(error)})`);
      return [{ reply, startedAt: Date.now(), durationMs: 0 }];
    } finally {
      if (child) this.#release(child);
      this.#calls--;
      this.#waiting.shift()?.();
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

  #release(child: HandlerProcess): void {
    this.#busy.delete(child);
    if (this.#isRetired || !child.isAlive || this.#idle.length >= MOST_IDLE) child.retire();
    else this.#idle.push(child);
    // The oldest goes first, so that calls in turn all meet the same module state.
    this.#idle.sort((a, b) => a.startedAt - b.startedAt);
  }
}
