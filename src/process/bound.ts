import { FAULT, faulted, type Launcher, type ProcessExit, type RunningProcess, type Starter } from './types.js';

/** Nothing holds a host back from firing background hooks faster than they finish, so their queue has an end. */
const MOST_WAITING_IN_BACKGROUND = 1000;

interface Lane {
  running: number;
  /** In order of arrival. */
  readonly waiting: Set<() => void>;
}

/**
 * Runs at most `limit` processes at once. Background processes may run for long, so they are started only up to half
 * of it, and with those that go to the background by themselves never hold more than three quarters.
 */
export function bounded(start: Starter, limit: number): Launcher {
  const foreground: Lane = { running: 0, waiting: new Set() };
  const background: Lane = { running: 0, waiting: new Set() };
  const hasRoom = (lane: Lane): boolean =>
    foreground.running + background.running < limit && (lane === foreground || lane.running + 1 <= limit / 2);
  const admit = (): void => {
    for (const lane of [foreground, background]) {
      for (const begin of lane.waiting) {
        if (!hasRoom(lane)) break;
        lane.waiting.delete(begin);
        begin();
      }
    }
  };

  return (spec, onOutput, onStart) => {
    let lane = spec.background ? background : foreground;
    let child: RunningProcess | undefined;
    let refusal: ProcessExit | undefined;
    let hasExited = false;
    let settle: (exit: ProcessExit) => void;
    const exited = new Promise<ProcessExit>((resolve) => {
      settle = resolve;
    });
    const begin = (): void => {
      lane.running++;
      child = start(spec, onOutput, onStart);
      void child.exited.then((exit) => {
        hasExited = true;
        lane.running--;
        settle(refusal ?? exit);
        admit();
      });
    };
    const refuse = (exit: ProcessExit): void => {
      lane.waiting.delete(begin);
      refusal = exit;
      if (child) child.end();
      else settle(exit);
    };

    if (lane === background && lane.waiting.size >= MOST_WAITING_IN_BACKGROUND) {
      refuse(faulted(FAULT.crowdedOut, `was not started, since ${lane.waiting.size} background hooks are waiting`));
    } else {
      lane.waiting.add(begin);
      admit();
    }
    return {
      exited,
      write: (data) => child?.write(data),
      closeStdin: () => child?.closeStdin(),
      end: () => (child ? child.end() : refuse(faulted(FAULT.notStarted, 'it was ended while it waited'))),
      moveToBackground() {
        if (lane === background || !child || hasExited) return;
        if (background.running + 1 > limit * 0.75) {
          refuse(faulted(FAULT.crowdedOut, `was ended, since ${background.running} background hooks are running`));
          return;
        }
        foreground.running--;
        background.running++;
        lane = background;
      },
    };
  };
}
