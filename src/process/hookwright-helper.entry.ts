// The helper process. It stays small, so it starts processes for a large host at a small process's cost.
import type { Order, Report } from './helper-messages.js';
import { startDirectly } from './start-directly.js';
import type { ProcessSpec, RunningProcess } from './types.js';

const running = new Map<number, RunningProcess>();
let isLeaving = false;
/** Orders are carried out one after the other, so that none overtakes the start of its run. */
let lastOrder = Promise.resolve();

/** Resolves to true once the report is in the operating system's hands. */
function tell(report: Report): Promise<boolean> {
  return new Promise((resolve) => {
    if (isLeaving) resolve(false);
    else process.send?.(report, undefined, undefined, (error) => resolve(!error));
  });
}

async function start(id: number, spec: ProcessSpec): Promise<void> {
  if (!(await tell({ id, type: 'starting' })) || isLeaving) return;
  const child = startDirectly(
    spec,
    (stream, text) => void tell({ id, type: 'output', stream, text }),
    (pid) => void tell({ id, type: 'started', pid }),
  );
  running.set(id, child);
  void child.exited.then((exit) => {
    running.delete(id);
    return tell({ id, type: 'exited', exit });
  });
}

async function carryOut(order: Order): Promise<void> {
  if (order.type === 'start') return start(order.id, order.spec);
  const child = running.get(order.id);
  if (order.type === 'write') child?.write(order.text);
  else if (order.type === 'close-stdin') child?.closeStdin();
  else child?.end();
}

async function leave(): Promise<void> {
  isLeaving = true;
  for (const child of running.values()) child.end();
  await Promise.all([...running.values()].map(({ exited }) => exited));
  process.exit();
}

process.on('message', (order: Order) => {
  lastOrder = lastOrder.then(() => carryOut(order));
});
// The channel closes however the host ends, even by SIGKILL.
for (const event of ['disconnect', 'SIGHUP', 'SIGINT', 'SIGTERM']) process.on(event, leave);
