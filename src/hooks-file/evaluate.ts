import { basename } from 'node:path';
import { runInThisContext } from 'node:vm';
import { describeError, HookwrightError, type Location } from '../protocol/diagnostic.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { Reply } from '../protocol/reply.js';
import { type CallOptions, callHandler } from '../sdk/call-handler.js';
import { type Declaration, type Definition, toDefinitions } from '../sdk/definition.js';
import * as sdk from '../sdk/index.js';
import { framesOf } from '../sdk/stack.js';
import type { Stamps } from './stamps.js';
import { toError } from './to-error.js';

export const SDK = 'hookwright/sdk';

/** A hooks file and its imports as one piece of JavaScript. */
export interface Compiled {
  file: string;
  code: string;
  stamps: Stamps;
  /** Where each line of `code` comes from. */
  origins: ([file: string, line: number] | null)[];
}

export interface Evaluated {
  declarations: Declaration[];
  call(index: number, input: AnyInput): Promise<Reply>;
}

/** Runs a compiled file in this process. It is given this copy of the SDK, so the project need not have one. */
export async function evaluate({ file, code, origins }: Compiled, options: CallOptions): Promise<Evaluated> {
  const filename = `${file}.compiled`;
  const originOf = ({ file: place, line = 0 }: Location): Location | undefined => {
    const origin = place === filename ? origins[line - 1] : undefined;
    return origin ? { file: origin[0], line: origin[1] } : undefined;
  };
  const thrownAt = (error: unknown): Location | undefined => framesOf(error).map(originOf).find(Boolean);
  const placeOf = (error: unknown): string | undefined => {
    const origin = thrownAt(error);
    return origin && `${basename(origin.file ?? '')}:${origin.line}`;
  };
  const load = (name: string): unknown =>
    name === SDK ? sdk : process.getBuiltinModule('node:module').createRequire(file)(name);

  let exported: unknown;
  try {
    const body = runInThisContext(`(async (__load, require, __loaded) => { 'use strict'; ${code}\n})`, { filename });
    await body(load, load, (module: { default?: unknown }) => {
      exported = module.default;
    });
  } catch (error) {
    const location = thrownAt(error) ?? { file };
    if (error instanceof HookwrightError) throw toError({ ...error.diagnostic, ...location });
    const message = `The hooks threw an error while loading (${describeError(error)}).`;
    throw new HookwrightError('load-error', message, 'Correct it, or move that work into a handler.', location);
  }
  const definitions = toDefinitions(exported, { file });
  return {
    declarations: definitions.map(({ handler: _, ...rest }) => ({
      ...rest,
      location: originOf(rest.location) ?? rest.location,
    })),
    call: (index, input) => callHandler(definitions[index] as Definition, input, { ...options, placeOf }),
  };
}

/** In a process that is there for handlers, one of them must not end it for the others. */
export function shieldProcess(): (code: number) => never {
  const exit = process.exit.bind(process);
  process.exit = (code) => {
    throw new Error(`process.exit(${code ?? ''}) decides nothing here: return a reply instead`);
  };
  process.on('uncaughtException', (error) => console.error('An error was thrown outside any handler:', error));
  return exit;
}
