import type { Diagnostic } from '../protocol/diagnostic.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { Plan, PlannedHook } from '../select/plan.js';

/** Handlers that run inside one callback an event. A session lists and plans them in that callback's place. */
export interface InnerHooks {
  hooks: readonly Hook[];
  /** The callbacks that carry events to them. */
  carriers: readonly Hook[];
  /** Configured hooks that lead to the same handlers, and so must not run as well. */
  replaces: readonly Hook[];
  diagnostics: readonly Diagnostic[];
  plan(input: AnyInput): Plan;
  /** Called when the session closes. */
  close(): unknown;
}

export function listWithInner(hooks: readonly Hook[], inner: InnerHooks): Hook[] {
  return [...hooks.filter((hook) => !inner.carriers.includes(hook) && !inner.replaces.includes(hook)), ...inner.hooks];
}

export function planWithInner(outer: Plan, input: AnyInput, inner: InnerHooks): Plan {
  const { run, skipped } = inner.plan(input);
  const isShown = ({ hook }: PlannedHook): boolean => !inner.carriers.includes(hook);
  return {
    ...outer,
    run: [...outer.run.filter(isShown), ...run],
    skipped: [...outer.skipped.filter(isShown), ...skipped],
  };
}
