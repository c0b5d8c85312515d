import { awaitExit, feed, holdHost } from './follow.js';
import { type ExecutedProcess, type Executor, FAULT, faulted, type ProcessExit, type Starter } from './types.js';

const GRACE_MS = 500;

export function startThrough(executor: Executor): Starter {
  return (spec, onOutput, onStart) => {
    const { file, args, cwd, env, sessionId = '', paths = [] } = spec;
    let settle: (exit: ProcessExit) => void;
    const exited = new Promise<ProcessExit>((resolve) => {
      settle = resolve;
    });
    const fail = (error: unknown): void =>
      settle(faulted(FAULT.executor, error instanceof Error ? error.message : String(error)));

    let started: ExecutedProcess | undefined;
    const follow = (child: ExecutedProcess): ExecutedProcess => {
      if (typeof child?.on !== 'function' || !child.stdin || !child.stdout)
        throw new Error('it gave no process with pipes for stdin and stdout');
      child.on('error', fail);
      // Node throws away the output of a child that has exited before anyone listens, and a deny may have been in it.
      if (typeof Reflect.get(child, 'exitCode') === 'number')
        throw new Error('it gave a process that had already exited');
      awaitExit(child, spec.outputLimit, onOutput, settle);
      feed(child, spec);
      started = child;
      return child;
    };
    const starting = (async () => {
      const given = executor({ file, args, cwd, env, sessionId, paths });
      // A process that is there at once may report an error before the next microtask.
      return follow(given instanceof Promise ? await given : given);
    })();
    starting.catch(fail);
    const withProcess = (work: (child: ExecutedProcess) => unknown): void => void starting.then(work).catch(() => {});
    // The hook's timeout begins now, so that it also covers an executor that never answers.
    onStart?.(0);

    let isEnding = false;
    return {
      exited,
      write: (data) => withProcess(({ stdin }) => stdin?.write(data)),
      closeStdin: () => withProcess(({ stdin }) => stdin?.end()),
      holdHost: (holds) => withProcess((child) => holdHost(child, holds)),
      end() {
        if (isEnding) return;
        isEnding = true;
        const giveUp = (): void => settle({ signal: 'SIGKILL', truncated: [] });
        if (!started) {
          withProcess((child) => child.kill('SIGKILL'));
          return giveUp();
        }
        withProcess((child) => child.kill('SIGTERM'));
        const timers = [
          setTimeout(() => withProcess((child) => child.kill('SIGKILL')), GRACE_MS),
          setTimeout(giveUp, 3 * GRACE_MS),
        ];
        void exited.then(() => timers.forEach(clearTimeout));
      },
    };
  };
}
