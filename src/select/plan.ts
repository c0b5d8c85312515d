import { type Diagnostic, diagnose, formatLocation, locate } from '../protocol/diagnostic.js';
import { EVENTS, type EventName } from '../protocol/events.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { Policy } from '../protocol/policy.js';
import { diagnoseTwin, findTwins } from './duplicates.js';
import { diagnoseUnhonoured, type IfRule, parseIfRule, ruleTester } from './if-rule.js';
import { type Matcher, matches, matchValue, parseMatcher } from './matcher.js';
import { forbids, neverRuns, type Refusal } from './refusals.js';

export interface PlannedHook {
  hook: Hook;
  reason: string;
}

export interface SkippedHook extends PlannedHook {
  rule: string;
  fix?: string;
}

/** What an event would run, in configuration order, and why not the rest. */
export interface Plan {
  event: EventName;
  run: PlannedHook[];
  skipped: SkippedHook[];
  diagnostics: Diagnostic[];
}

export interface PlanContext {
  trusted: boolean;
  policy: Policy;
  places: { projectDir: string; homeDir: string };
  /** Leaves out each hook for which it returns a reason. */
  skip?: (hook: Hook) => string | undefined;
}

interface Compiled {
  matcher: Matcher;
  rule?: IfRule;
  never?: Refusal;
}

// Hooks are immutable, so what is worked out about one holds for good.
const COMPILED = new WeakMap<Hook, Compiled>();

function compile(hook: Hook): Compiled {
  let compiled = COMPILED.get(hook);
  if (!compiled) {
    const rule = hook.handler.if ? parseIfRule(hook.handler.if) : undefined;
    compiled = { matcher: parseMatcher(hook.matcher, EVENTS[hook.event]), rule, never: neverRuns(hook) };
    COMPILED.set(hook, compiled);
  }
  return compiled;
}

/** False only when the matcher quietly rules the hook out. */
export function mayConcern(hook: Hook, value: string): boolean {
  const { matcher } = compile(hook);
  return matcher.kind === 'invalid' || matches(matcher, value, EVENTS[hook.event]);
}

/** `hooks` are those of the input's event, in configuration order. */
export function makePlan(hooks: readonly Hook[], input: AnyInput, context: PlanContext): Plan {
  const event = input.hook_event_name;
  const facts = EVENTS[event];
  const plan: Plan = { event, run: [], skipped: [], diagnostics: [] };
  const value = matchValue(facts, input);
  let testRule: ReturnType<typeof ruleTester> | undefined;

  const judge = (hook: Hook): Refusal | string => {
    const { matcher, rule, never } = compile(hook);
    if (!mayConcern(hook, value))
      return { rule: 'matcher', reason: `its matcher "${hook.matcher}" does not match ${facts.match} "${value}"` };
    if (hook.agentId !== undefined && hook.agentId !== input.agent_id)
      return { rule: 'other-agent', reason: `it applies only inside the agent ${hook.agentId}` };
    const refusal = forbids(hook, context.policy, context.trusted) ?? never;
    if (refusal) return refusal;
    if (!rule) return describeMatch(hook, matcher, value);
    testRule ??= ruleTester(input, { ...context.places, cwd: input.cwd });
    const { matched, reason } = testRule(rule);
    const warning = matched ? diagnoseUnhonoured(rule) : undefined;
    if (warning) plan.diagnostics.push(locate(warning, hook.source));
    return matched
      ? `its rule ${hook.handler.if} ${reason}`
      : { rule: 'if', reason: `its rule ${hook.handler.if} ${reason}` };
  };

  for (const hook of hooks) {
    const judged = judge(hook);
    if (typeof judged === 'string') plan.run.push({ hook, reason: judged });
    else leaveOut(plan, hook, judged);
  }
  if (plan.run.length > 1) dropTwins(plan);
  if (context.skip) applySkip(plan, context.skip);
  return plan;
}

function describeMatch(hook: Hook, matcher: Matcher, value: string): string {
  if (matcher.kind !== 'all') return `its matcher "${hook.matcher}" matches "${value}"`;
  return hook.matcher && hook.matcher !== '*' ? `${hook.event} ignores matchers` : `it matches every ${hook.event}`;
}

function leaveOut(plan: Plan, hook: Hook, { rule, reason, fix, severity }: Refusal): void {
  plan.skipped.push({ hook, rule, reason, fix });
  if (severity)
    plan.diagnostics.push(
      locate(diagnose(severity, rule, `"${hook.label}" does not run: ${reason}.`, fix), hook.source),
    );
}

function dropTwins(plan: Plan): void {
  const twins = findTwins(plan.run.map(({ hook }) => hook));
  plan.run = plan.run.filter(({ hook }) => !twins.has(hook));
  for (const [hook, survivor] of twins) {
    leaveOut(plan, hook, {
      rule: 'duplicate',
      reason: `the same handler at ${formatLocation(survivor.source)} runs in its place`,
    });
    const diagnostic = diagnoseTwin(hook, survivor);
    if (diagnostic) plan.diagnostics.push(diagnostic);
  }
}

function applySkip(plan: Plan, skip: (hook: Hook) => string | undefined): void {
  plan.run = plan.run.filter(({ hook }) => {
    const reason = skip(hook);
    if (reason !== undefined) leaveOut(plan, hook, { rule: 'skipped-by-host', severity: 'info', reason });
    return reason === undefined;
  });
}
