import type { BoundedProcess, OutputListener, ProcessSpec, RunningProcess, Starter, StreamName } from './types.js';

// When stdin closes, a hook reads an empty event and may act on it. So it reads from a pipe that a second shell holds open.
// There `grep` passes the event on, and exits 1 if stdin closes without one, as when the host is killed. That shell then
// kills the hook and its group. Under an executor the hook may not lead a group yet, and `setsid` gives it one.
const HOLD_INPUT = `command -v grep >/dev/null || exit
kill -0 -$$ 2>/dev/null || set -- setsid "$@"
pipe=$(mktemp -d)/in && mkfifo "$pipe" || exit
exec 3<&0
{ LC_ALL=C grep ''; [ $? = 1 ] && kill -9 $$ -$$; } <&3 >"$pipe" 2>/dev/null &
exec <"$pipe" 3<&-
rm -r "\${pipe%/in}"
exec "$@"`;

const LONGEST_DROP_MS = 2000;

/** A process that has started and waits for its input. */
export class Spare {
  readonly #process: RunningProcess;
  readonly #early: [StreamName, string][] = [];
  #onOutput: OutputListener = (stream, text) => this.#early.push([stream, text]);
  #isWaiting = true;

  /** `onEarlyExit` is given what it wrote to stderr. */
  constructor(start: Starter, spec: ProcessSpec, onEarlyExit: (stderr: string) => void) {
    const held = { file: '/bin/sh', args: ['-c', HOLD_INPUT, 'sh', spec.file, ...spec.args] };
    this.#process = start({ ...spec, ...held, input: new Uint8Array(), keepStdinOpen: true }, (stream, text) =>
      this.#onOutput(stream, text),
    );
    this.#process.holdHost?.(false);
    void this.#process.exited.then(({ error }) => {
      const stderr = this.#early.flatMap(([stream, text]) => (stream === 'stderr' ? text : []));
      if (this.#isWaiting) onEarlyExit(error?.message ?? stderr.join(''));
    });
  }

  /** From here on it is a process like any other. */
  use({ input }: ProcessSpec, onOutput: OutputListener): BoundedProcess {
    const running = this.#process;
    this.#isWaiting = false;
    running.holdHost?.(true);
    running.write(input);
    running.closeStdin();
    // Its listener may need the process, so what it printed early follows once this call has returned.
    queueMicrotask(() => {
      this.#onOutput = onOutput;
      for (const [stream, text] of this.#early.splice(0)) onOutput(stream, text);
    });
    return { ...running, moveToBackground() {} };
  }

  /** Resolves once it is gone. */
  async drop(): Promise<void> {
    const running = this.#process;
    this.#isWaiting = false;
    running.closeStdin();
    const timer = setTimeout(running.end, LONGEST_DROP_MS);
    await running.exited;
    clearTimeout(timer);
  }
}
