import { type ChildProcess, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { checkDescriptors, isShortage } from './descriptors.js';
import { endGroup } from './end-group.js';
import { faulted, type OutputListener, type ProcessExit, type Starter, type StreamName } from './types.js';

/** How long output may trail the exit while a descendant holds the pipes. Claude Code waits as long. */
const TRAILING_OUTPUT_MS = 500;

const ignore = (): void => {};

// Descriptors are checked only when there is a reason to doubt them, since that would slow a lone hook.
let underWay = 0;
let hasRunShort = false;

export const startDirectly: Starter = (spec, onOutput, onStart) => {
  let child: ChildProcess | undefined;
  let ending: Promise<void> | undefined;
  let hasExited = false;

  const finished = new Promise<ProcessExit>((resolve) => {
    const fail = (error: NodeJS.ErrnoException): void => {
      hasRunShort ||= isShortage(error.code);
      resolve(faulted(error.code, error.message));
    };
    try {
      if (underWay > 0 || hasRunShort) checkDescriptors();
      // On POSIX, `detached` makes it the leader of a session, so that its whole group can be ended.
      child = spawn(spec.file, spec.args, {
        cwd: spec.cwd,
        env: spec.env,
        detached: process.platform !== 'win32',
        windowsHide: true,
      });
    } catch (error) {
      return fail(error as NodeJS.ErrnoException);
    }
    child.on('error', fail);
    if (child.pid === undefined) return;
    onStart?.(child.pid);
    underWay++;
    child.once('exit', () => {
      underWay--;
      hasExited = true;
    });
    // A hook need not read its input, so a broken pipe is no error.
    child.stdin?.on('error', ignore);
    if (spec.keepStdinOpen) child.stdin?.write(spec.input);
    else child.stdin?.end(spec.input);
    awaitExit(child, spec.outputLimit, onOutput, resolve);
  });

  return {
    exited: finished.then((exit) => (ending ? ending.then(() => exit) : exit)),
    write: (text) => void child?.stdin?.write(text),
    closeStdin: () => void child?.stdin?.end(),
    end() {
      if (child?.pid !== undefined && !hasExited) ending ??= endGroup(child.pid);
    },
  };
};

function awaitExit(
  child: ChildProcess,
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
  let timer: NodeJS.Timeout | undefined;
  let isDone = false;
  const finish = (isStillOpen = false): void => {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    for (const release of releases) release();
    done({
      exitCode: child.exitCode ?? undefined,
      signal: child.signalCode ?? undefined,
      truncated,
      ...(isStillOpen && { isStillOpen }),
    });
  };
  const isOpen = (): boolean => !child.stdout?.readableEnded || !child.stderr?.readableEnded;
  child.once('close', () => finish());
  child.once('exit', () => {
    if (!isOpen()) finish();
    // The immediate lets one more poll of the pipes happen, however late the timer was.
    else timer = setTimeout(() => setImmediate(() => finish(isOpen())), TRAILING_OUTPUT_MS);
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
    if ('unref' in stream && typeof stream.unref === 'function') stream.unref();
  };
}
