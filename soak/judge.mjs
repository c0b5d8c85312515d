import { BEHAVIOURS } from './hooks.mjs';

const isLost = (run) => run.error?.includes('helper process') === true;

/** What is wrong with the outcome of one event. Only an abort or the helper's death excuses a hook from its usual end. */
export function faultsOf({ behaviour, isForbidden, wasAborted }, outcome) {
  const [guard, other] = outcome.hooks;
  if (outcome.hooks.length !== 2) return [`${outcome.hooks.length} hooks ran`];
  const isCancelled = (run) => wasAborted && outcome.aborted === true && run.status === 'cancelled';
  const reported = outcome.diagnostics.map((diagnostic) => diagnostic.rule);
  const { status, rule } = BEHAVIOURS[behaviour];
  const faults = [];

  if (!isCancelled(guard)) {
    // The guard fails closed.
    const mustDeny = isForbidden || isLost(guard);
    if (outcome.blocked !== mustDeny) faults.push(mustDeny ? 'a deny was lost' : 'it was blocked without cause');
    if (!isLost(guard) && guard.status !== (isForbidden ? 'blocked' : 'ok')) faults.push(`the guard ${guard.error}`);
  }
  if (outcome.hooks.some(isLost) && !reported.includes('helper-lost')) faults.push('a lost hook was not reported');
  if (!isCancelled(other) && !isLost(other)) {
    if (other.status !== status) faults.push(`its hook ended as ${other.status}: ${other.error}`);
    if (rule && !reported.includes(rule)) faults.push(`${rule} was not reported`);
  }
  return faults;
}
