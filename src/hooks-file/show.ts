import type { Session } from '../engine/session.js';
import type { Diagnostic } from '../protocol/diagnostic.js';
import type { EventName } from '../protocol/events.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput, FireInput } from '../protocol/inputs.js';
import { planHandlers } from '../sdk/chain.js';
import type { Plan, PlannedHook } from '../select/plan.js';

export interface Shown {
  handlers: readonly Hook[];
  /** The hooks that only carry events to the handlers. */
  standIns: ReadonlySet<Hook>;
  diagnostics: readonly Diagnostic[];
  onClose?(): void;
}

/** The engine knows one callback an event. This makes one session list and plan the handlers behind it instead. */
export function showInSession(session: Session, { handlers, standIns, diagnostics, onClose }: Shown): void {
  const inherited = <Name extends keyof Session>(name: Name): Session[Name] =>
    Reflect.get(Object.getPrototypeOf(session), name, session);
  const isOwn = ({ hook }: PlannedHook): boolean => !standIns.has(hook);

  const plan = (event: EventName, fields: FireInput): Plan => {
    const others = inherited('plan').call(session, event, fields);
    const input = { cwd: session.cwd, ...fields, hook_event_name: event } as AnyInput;
    const ours = planHandlers(handlers, input, session.snapshot.places);
    return {
      ...others,
      run: [...others.run.filter(isOwn), ...ours.run],
      skipped: [...others.skipped.filter(isOwn), ...ours.skipped],
    };
  };
  const close: Session['close'] = (options) => inherited('close').call(session, options).finally(onClose);

  Object.defineProperties(session, {
    hooks: { get: () => [...inherited('hooks').filter((hook) => !standIns.has(hook)), ...handlers] },
    diagnostics: { get: () => [...inherited('diagnostics'), ...diagnostics] },
    plan: { value: plan },
    close: { value: close },
  });
}
