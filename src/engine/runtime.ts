import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { Snapshot } from '../config/snapshot.js';
import type { Environment, HandlerHost } from '../handlers/call.js';
import type { Launcher } from '../process/types.js';
import { checkInput, serialiseInput } from '../protocol/check-input.js';
import { type Diagnostic, HookwrightError } from '../protocol/diagnostic.js';
import { EVENTS, type EventName, toEventName } from '../protocol/events.js';
import { type ChainRequest, isInCode } from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import { mergeResults } from '../protocol/merge.js';
import type { Outcome } from '../protocol/outcome.js';
import { ABORTED } from '../protocol/reply.js';
import type { HookResult } from '../protocol/result.js';
import { isInManagedRound } from '../protocol/rounds.js';
import { endBudgetMs, timeoutMs } from '../protocol/timeouts.js';
import { matchValue } from '../select/matcher.js';
import { hooksToStart, makePlan, type Plan } from '../select/plan.js';
import { isShielded } from '../select/shielded.js';
import { openAgentScope } from './agent-scope.js';
import { BackgroundResults } from './background-results.js';
import { checkFireOptions } from './check-options.js';
import { EnvFiles } from './env-files.js';
import { guarded, Listeners } from './listeners.js';
import type { EngineOptions, FireOptions, Observer, SessionOptions } from './options.js';
import { oneAtATime } from './questions.js';
import { randomId } from './random-id.js';
import { Resources } from './resources.js';
import { type Followers, runHook } from './run-hook.js';
import { runRounds } from './run-rounds.js';
import { type EventContext, RunningHook, RunningHooks } from './running-hook.js';
import { type HookView, SessionHooks } from './session-hooks.js';
import { StopLoop } from './stop-loop.js';
import { Telemetry } from './telemetry.js';
import { Notices } from './turn/notices.js';
import { checkWorktree } from './worktrees.js';

/** What an engine shares with its sessions. */
export interface Shared {
  readonly options: EngineOptions;
  readonly launch: Launcher;
  readonly observers: Set<Observer>;
  snapshot: Snapshot;
}

export type Skip = (hook: Hook) => string | undefined;

export interface RuntimeFireOptions extends FireOptions, Followers {
  skip?: Skip;
  /** Keeps an event that is the engine's own bookkeeping from observers. */
  unobserved?: boolean;
}

/** A session's state, and the one path that every event takes through it. */
export class Runtime {
  readonly id: string;
  readonly hooks: SessionHooks;
  readonly running = new RunningHooks();
  readonly background = new BackgroundResults();
  readonly skips = new Set<Skip>();
  readonly resources = new Resources();
  readonly watchPathListeners = new Listeners<void>();
  readonly endListeners = new Listeners<AnyInput>();
  readonly telemetry: Telemetry;
  readonly notices: Notices;
  readonly envFiles: EnvFiles;
  readonly host: HandlerHost;
  cwd: string;
  readonly transcriptPath: string;
  watchPaths: readonly string[] = [];
  isClosed = false;
  readonly #policyHost: HandlerHost;
  readonly #ask: HandlerHost['ask'];
  readonly #stopLoop = new StopLoop(() => this.host.env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP);
  #accepted?: { over: Snapshot; snapshot: Snapshot };

  constructor(
    readonly shared: Shared,
    readonly options: SessionOptions,
  ) {
    const { env = process.env, includeHookEvents, trusted } = shared.options;
    const { projectDir } = shared.snapshot.places;
    this.id = options.id ?? randomId();
    this.cwd = resolve(projectDir, options.cwd ?? '.');
    this.transcriptPath = options.transcript?.path ?? options.transcriptPath ?? '';
    this.telemetry = new Telemetry(includeHookEvents ?? /^(?:1|true)$/i.test(env.CLAUDE_CODE_REMOTE ?? ''));
    this.hooks = new SessionHooks(trusted);
    this.notices = new Notices(options.onNotice);
    this.envFiles = new EnvFiles(
      () => this.#tempDir,
      () => this.host.env.CLAUDE_ENV_FILE,
    );
    this.#ask = options.ask && oneAtATime(options.ask);
    this.host = this.#hostWith('env', options.envOverrides);
    this.#policyHost = this.#hostWith('policyEnv', options.envOverrides);
  }

  /** Managed hooks have an environment of their own, and so share no connection or client with the others. */
  #hostWith(variables: 'env' | 'policyEnv', overrides: Environment = {}): HandlerHost {
    const { options, launch, snapshot } = this.shared;
    const currentEnv = (): Environment => {
      const added = { ...this.snapshot[variables], ...overrides };
      const inherited = options.env ?? process.env;
      return Object.keys(added).length > 0 ? { ...inherited, ...added } : inherited;
    };
    return {
      projectDir: snapshot.places.projectDir,
      get env() {
        return currentEnv();
      },
      options,
      launch,
      ask: this.#ask,
      openEnvFile: (hook, diagnostics) => this.envFiles.open(hook, diagnostics),
      resource: (key, create, close) => this.resources.get(`${variables} ${key}`, create, close),
      openAgentScope: (call, report) => openAgentScope(this, call, report),
    };
  }

  /** The engine's snapshot, with the changes that this session has accepted since the last reload. */
  get snapshot(): Snapshot {
    return this.#accepted?.over === this.shared.snapshot ? this.#accepted.snapshot : this.shared.snapshot;
  }

  get view(): HookView {
    return this.hooks.view(this.snapshot);
  }

  get contextDir(): string {
    return this.shared.options.contextDir ?? this.#tempDir;
  }

  get #tempDir(): string {
    return this.host.env.TMPDIR || tmpdir();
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
    return this.#plan(view, view.index.all(event), input);
  }

  /** Rejects on bad input only. */
  async fire(event: EventName, fields: unknown, options: RuntimeFireOptions = {}): Promise<Outcome> {
    if (this.isClosed) {
      const message = `${event} was fired on a session that is closed.`;
      throw new HookwrightError('session-closed', message, 'Start a new one.');
    }
    checkFireOptions(options);
    const input = this.#complete(event, fields);
    const { view } = this;
    const candidates = view.index.candidates(event, matchValue(EVENTS[event], input));
    const plan = this.#plan(view, candidates, input, options.skip);
    const hooks = hooksToStart(candidates, plan);
    // The input is serialised before anything starts, so that an event past the limits runs no hook at all.
    const payload = hooks.some(({ handler }) => !isInCode(handler)) ? serialiseInput(input) : undefined;
    const { observers } = this.shared;
    const reports =
      observers.size > 0 && !options.unobserved
        ? [...observers].map((observe) => guarded(() => observe(input)))
        : undefined;

    this.envFiles.expire(input);
    let results: HookResult[] = [];
    let { diagnostics } = plan;
    if (hooks.some(isInManagedRound))
      ({ results, diagnostics } = await runRounds({
        input,
        candidates,
        plan,
        planFor: (some, next) => this.#plan(view, some, next, options.skip),
        runAll: (some, next) => this.#runAll(some, view, next, next === input ? payload : undefined, options),
      }));
    else if (hooks.length > 0) results = await this.#runAll(hooks, view, input, payload, options);
    const outcome = mergeResults(event, results, diagnostics);
    checkWorktree(outcome, input, results, this.host.projectDir);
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
    if (facts.match && facts.matchDefault) input[facts.match] ??= facts.matchDefault;
    if (facts.stopLoop) input.stop_hook_active ??= this.#stopLoop.isActive(input);
    return input;
  }

  #plan({ snapshot, problems }: HookView, hooks: readonly Hook[], input: AnyInput, extraSkip?: Skip): Plan {
    const skip: Skip = (hook) => {
      let reason = this.hooks.isHeld(hook) ? 'it runs once, and is running now' : extraSkip?.(hook);
      for (const other of this.skips) reason ??= other(hook);
      return reason;
    };
    const plan = makePlan(hooks, input, {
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

  /** Runs the hooks in parallel, and gives their results in the order of the hooks. */
  async #runAll(
    hooks: Hook[],
    view: HookView,
    input: AnyInput,
    payload: Buffer | undefined,
    options: RuntimeFireOptions,
  ): Promise<HookResult[]> {
    const { host } = this;
    const { signal } = options;
    const event: EventContext = {
      input,
      host,
      policy: view.snapshot.policy,
      payload: () => payload ?? serialiseInput(input),
      messages: () => options.messages ?? this.options.messages?.() ?? [],
    };
    const budgetMs = (hook: Hook): number =>
      EVENTS[input.hook_event_name].sharedBudget
        ? endBudgetMs(hook, hooks, host.env.CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS)
        : Number.POSITIVE_INFINITY;
    const select: ChainRequest['select'] = (handlers, rewritten) =>
      this.#plan(view, handlers, rewritten, options.skip).run.map(({ hook }) => hook);

    const contextOf = (hook: Hook): EventContext =>
      isShielded(hook, view.index) ? { ...event, host: this.#policyHost, isShielded: true } : event;
    const calls = hooks.map(
      (hook) => new RunningHook(hook, contextOf(hook), Math.min(timeoutMs(hook), budgetMs(hook))),
    );
    const abort = (): void => {
      for (const call of calls) if (!call.isInBackground) call.stop(ABORTED);
    };
    // The session may have closed while an earlier round ran.
    if (signal?.aborted || this.isClosed) abort();
    signal?.addEventListener('abort', abort);
    const results = await Promise.all(calls.map((call) => runHook(call, this, options, select)));
    signal?.removeEventListener('abort', abort);
    // `flat` alone would take a fifth of the time of a callback hook.
    return ([] as HookResult[]).concat(...results);
  }

  /** What an outcome changes in the session itself. */
  #remember(input: AnyInput, outcome: Outcome): void {
    const facts = EVENTS[outcome.event];
    if (facts.startsTurn) this.#stopLoop.reset(input.agent_id);
    if (facts.startsToolCall) this.#stopLoop.noteToolCall(input);
    // A stop that was aborted is undecided: the agent may go on, and must then keep its guards.
    if (facts.block === 'keeps-working' && !outcome.aborted) {
      this.#stopLoop.record(input, outcome);
      if (facts.stopLoop && !outcome.blocked && input.agent_id !== undefined) this.forgetAgent(input.agent_id);
    }
    if (outcome.event === 'SessionEnd') this.endListeners.emit(input);
    if (outcome.watchPaths) {
      this.watchPaths = outcome.watchPaths;
      this.watchPathListeners.emit();
    }
  }
}
