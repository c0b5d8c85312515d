// The pipes of a process that has started, whether it is our child or an executor's.

import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import type { ExecutedProcess, OutputListener, ProcessExit, ProcessSpec, StreamName } from './types.js';

/** How long output may trail the exit while a descendant holds the pipes. Claude Code waits as long. */
const TRAILING_OUTPUT_MS = 500;

const ignore = (): void => {};

export function feed({ stdin }: ExecutedProcess, { input, keepStdinOpen }: ProcessSpec): void {
  // A hook need not read its input, so a broken pipe is no error.
  stdin?.on('error', ignore);
  if (keepStdinOpen) stdin?.write(input);
  else stdin?.end(input);
}

export function holdHost(child: ExecutedProcess, holds: boolean): void {
  for (const part of [child, child.stdin, child.stdout, child.stderr]) hold(part, holds);
}

function hold(part: object | null, holds: boolean): void {
  const handle = part as Pick<ExecutedProcess, 'ref' | 'unref'> | null;
  if (holds) handle?.ref?.();
  else handle?.unref?.();
}

export function awaitExit(
  child: ExecutedProcess,
  limit: number,
  onOutput: OutputListener,
  done: (exit: ProcessExit) => void,
): void {
  const truncated: StreamName[] = [];
  const releases = (['stdout', 'stderr'] as const).map((name) =>
    collect(
      child[name],
      limit,
      (text) => onOutput(name, text),
      () => truncated.push(name),
    ),
  );
  const isOpen = (): boolean =>
    [child.stdout, child.stderr].some((stream) => stream && !stream.readableEnded && !stream.destroyed);
  let ending: Pick<ProcessExit, 'exitCode' | 'signal'> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isDone = false;
  const finish = (): void => {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    const isStillOpen = isOpen();
    for (const release of releases) release();
    done({ ...ending, truncated, ...(isStillOpen && { isStillOpen }) });
  };
  const finishIfOver = (): void => {
    if (ending && !isOpen()) finish();
  };
  for (const stream of [child.stdout, child.stderr]) stream?.on('end', finishIfOver).on('close', finishIfOver);
  child.on('exit', (code, signal) => {
    ending = { exitCode: code ?? undefined, signal: signal ?? undefined };
    finishIfOver();
    // The immediate lets one more poll of the pipes happen, however late the timer was.
    if (!isDone) timer = setTimeout(() => setImmediate(finish), TRAILING_OUTPUT_MS);
  });
}

/** Returns a function that stops listening. The pipe is then drained, not closed: a closed one would kill a descendant that writes. */
function collect(
  stream: Readable | null,
  limit: number,
  onText: (text: string) => void,
  onFull: () => void,
): () => void {
  const decoder = new StringDecoder('utf8');
  let room = limit;
  const onData = (chunk: Buffer): void => {
    if (room < 0) return;
    const text = decoder.write(chunk.length > room ? chunk.subarray(0, room) : chunk);
    room -= chunk.length;
    if (text) onText(text);
    if (room < 0) onFull();
  };
  stream?.on('data', onData).on('error', ignore);
  return () => {
    const rest = room < 0 ? '' : decoder.end();
    if (rest) onText(rest);
    if (!stream || stream.destroyed) return;
    stream.off('data', onData).resume();
    hold(stream, false);
  };
}
