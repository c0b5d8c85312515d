import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { Snapshot } from '../config/snapshot.js';
import type { HandlerHost } from '../handlers/call.js';
import type { Launcher } from '../process/types.js';
import { checkInput, serialiseInput } from '../protocol/check-input.js';
import { type Diagnostic, HookwrightError } from '../protocol/diagnostic.js';
import { EVENTS, type EventName, toEventName } from '../protocol/events.js';
import { isInCode } from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import { type HookResult, mergeResults } from '../protocol/merge.js';
import type { Outcome } from '../protocol/outcome.js';
import { endBudgetMs, timeoutMs } from '../protocol/timeouts.js';
import { matchValue } from '../select/matcher.js';
import { makePlan, type Plan } from '../select/plan.js';
import { openAgentScope } from './agent-scope.js';
import { checkFireOptions } from './check-options.js';
import { type DispatchOptions, dispatch } from './dispatch.js';
import { EnvFiles } from './env-files.js';
import { type InnerHooks, planWithInner } from './inner-hooks.js';
import { guarded, Listeners } from './listeners.js';
import type { EngineOptions, FireOptions, Observer, SessionOptions } from './options.js';
import { oneAtATime } from './questions.js';
import { randomId } from './random-id.js';
import { Resources } from './resources.js';
import { type HookView, SessionHooks } from './session-hooks.js';
import { StopLoop } from './stop-loop.js';
import { SessionSupervisor } from './supervisor.js';
import { Telemetry } from './telemetry.js';

/** What an engine shares with its sessions. */
export interface Shared {
  readonly options: EngineOptions;
  readonly launch: Launcher;
  readonly observers: Set<Observer>;
  snapshot: Snapshot;
}

export type Skip = (hook: Hook) => string | undefined;

export interface RuntimeFireOptions extends FireOptions, Pick<DispatchOptions, 'onStart' | 'onResult'> {
  skip?: Skip;
  /** Keeps an event that is the engine's own bookkeeping from observers. */
  unobserved?: boolean;
}

/** A session's state, and the one path that every event takes through it. */
export class Runtime {
  readonly id: string;
  readonly hooks = new SessionHooks();
  readonly skips = new Set<Skip>();
  readonly resources = new Resources();
  readonly watchPathListeners = new Listeners<void>();
  readonly telemetry: Telemetry;
  readonly supervisor: SessionSupervisor;
  readonly envFiles: EnvFiles;
  readonly host: HandlerHost;
  cwd: string;
  readonly transcriptPath: string;
  watchPaths: readonly string[] = [];
  inner?: InnerHooks;
  isClosed = false;
  readonly #stopLoop: StopLoop;
  #accepted?: { over: Snapshot; snapshot: Snapshot };

  constructor(
    readonly shared: Shared,
    readonly options: SessionOptions,
  ) {
    const { env = process.env, protocol = 'current', includeHookEvents, contextDir } = shared.options;
    const { projectDir } = shared.snapshot.places;
    const tempDir = (): string => env.TMPDIR || tmpdir();
    this.id = options.id ?? randomId();
    this.cwd = resolve(projectDir, options.cwd ?? '.');
    this.transcriptPath = options.transcript?.path ?? options.transcriptPath ?? '';
    this.telemetry = new Telemetry(includeHookEvents ?? /^(?:1|true)$/i.test(env.CLAUDE_CODE_REMOTE ?? ''));
    this.supervisor = new SessionSupervisor(protocol, this.hooks, this.telemetry, () => contextDir ?? tempDir());
    this.envFiles = new EnvFiles(tempDir);
    this.#stopLoop = new StopLoop(env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP);
    this.host = {
      projectDir,
      env,
      options: shared.options,
      launch: shared.launch,
      ask: options.ask && oneAtATime(options.ask),
      openEnvFile: (hook) => this.envFiles.open(hook),
      resource: (key, create, close) => this.resources.get(key, create, close),
      openAgentScope: (signal) => openAgentScope(this, signal),
    };
  }

  /** The engine's snapshot, with the changes that this session has accepted since the last reload. */
  get snapshot(): Snapshot {
    return this.#accepted?.over === this.shared.snapshot ? this.#accepted.snapshot : this.shared.snapshot;
  }

  get view(): HookView {
    return this.hooks.view(this.snapshot);
  }

  accept(snapshot: Snapshot): void {
    this.#accepted = { over: this.shared.snapshot, snapshot };
  }

  forgetAgent(agentId: string): void {
    this.hooks.remove((set) => set.agentId === agentId);
    this.#stopLoop.reset(agentId);
  }

  plan(event: EventName, fields: unknown): Plan {
    const { view } = this;
    const input = this.#complete(event, fields);
    const plan = this.#plan(view, view.index.all(event), input);
    return this.inner ? planWithInner(plan, input, this.inner) : plan;
  }

  /** Rejects on bad input only. */
  async fire(event: EventName, fields: unknown, options: RuntimeFireOptions = {}): Promise<Outcome> {
    if (this.isClosed)
      throw new HookwrightError(
        'session-closed',
        `${event} was fired on a session that is closed.`,
        'Start a new one.',
      );
    checkFireOptions(options);
    const input = this.#complete(event, fields);
    const { view } = this;
    const plan = this.#plan(view, view.index.candidates(event, matchValue(EVENTS[event], input)), input, options.skip);
    const hooks = plan.run.map(({ hook }) => hook);
    // Serialised before anything starts, so that an event past the limits runs no hook at all.
    const payload = hooks.some(({ handler }) => !isInCode(handler)) ? serialiseInput(input) : undefined;
    const { observers } = this.shared;
    const reports =
      observers.size > 0 && !options.unobserved
        ? [...observers].map((observe) => guarded(() => observe(input)))
        : undefined;

    const results = hooks.length > 0 ? await this.#dispatch(hooks, view, input, payload, options) : [];
    const outcome = mergeResults(event, results, plan.diagnostics);
    if (options.signal?.aborted || (this.isClosed && results.some(({ run }) => run.status === 'cancelled')))
      outcome.aborted = true;
    this.#remember(input, outcome);
    if (reports) for (const report of reports) guarded(() => report?.(outcome));
    return outcome;
  }

  #complete(event: EventName, fields: unknown): AnyInput {
    const facts = EVENTS[toEventName(event)];
    checkInput(event, fields);
    const input = { ...this.options.common, ...fields, hook_event_name: event } as AnyInput;
    input.session_id ??= this.id;
    input.transcript_path ??= this.transcriptPath;
    input.cwd ??= this.cwd;
    if (facts.stopLoop) input.stop_hook_active ??= this.#stopLoop.isActive(input.agent_id);
    return input;
  }

  #plan({ snapshot, problems }: HookView, hooks: readonly Hook[], input: AnyInput, extraSkip?: Skip): Plan {
    const skip: Skip = (hook) => {
      let reason = this.hooks.isHeld(hook) ? 'it runs once, and is running now' : extraSkip?.(hook);
      for (const other of this.skips) reason ??= other(hook);
      return reason;
    };
    const replaced = this.inner?.replaces;
    const plan = makePlan(replaced ? hooks.filter((hook) => !replaced.includes(hook)) : hooks, input, {
      trusted: this.shared.options.trusted,
      policy: snapshot.policy,
      places: snapshot.places,
      skip,
    });
    if (problems.length === 0) return plan;
    const dropped: Diagnostic[] = problems
      .filter(({ events }) => events?.includes(plan.event) ?? true)
      .map(({ diagnostic }) => diagnostic);
    return { ...plan, diagnostics: [...dropped, ...plan.diagnostics] };
  }

  #dispatch(
    hooks: Hook[],
    { snapshot }: HookView,
    input: AnyInput,
    payload: Buffer | undefined,
    options: RuntimeFireOptions,
  ): Promise<HookResult[]> {
    const { host } = this;
    const hasBudget = EVENTS[input.hook_event_name].sharedBudget;
    const budgetMs = hasBudget
      ? endBudgetMs(hooks, host.env.CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS)
      : Number.POSITIVE_INFINITY;
    const occasion = {
      input,
      host,
      policy: snapshot.policy,
      intercept: this.options.intercept,
      payload: () => payload ?? serialiseInput(input),
      messages: () => options.messages ?? this.options.messages?.() ?? [],
    };
    const { signal, onStart, onResult } = options;
    return dispatch(hooks, occasion, this.supervisor, {
      signal,
      onStart,
      onResult,
      timeoutMs: (hook) => Math.min(timeoutMs(hook), budgetMs),
    });
  }

  /** What an outcome changes in the session itself. */
  #remember(input: AnyInput, outcome: Outcome): void {
    const facts = EVENTS[outcome.event];
    if (facts.startsTurn) this.#stopLoop.reset(input.agent_id);
    if (facts.stopLoop) this.#stopLoop.record(input, outcome);
    if (facts.stopLoop && !outcome.blocked && input.agent_id !== undefined) this.forgetAgent(input.agent_id);
    if (outcome.watchPaths) {
      this.watchPaths = outcome.watchPaths;
      this.watchPathListeners.emit();
    }
  }
}
