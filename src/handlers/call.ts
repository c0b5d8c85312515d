import type { Launcher } from '../process/types.js';
import type { EventName } from '../protocol/events.js';
import type { Handler, HandlerOf, HandlerType, HookFunction } from '../protocol/handlers.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { JsonObject } from '../protocol/json.js';
import type { Outcome } from '../protocol/outcome.js';
import type { Policy } from '../protocol/policy.js';
import type { Reply } from '../protocol/reply.js';
import type { HandlerOptions } from './options.js';

export interface Question {
  id: string;
  message: string;
  options: { key: string; label: string; description?: string }[];
  /** The label of the hook that asks. */
  hook: string;
}

/** Resolves to the key of the chosen option, or to undefined when the user declines to answer. */
export type AskUser = (
  question: Question,
  context: { signal: AbortSignal },
) => Promise<string | undefined> | string | undefined;

/** The session as an agent hook's own tool loop sees it. No prompt or agent hook starts in it. */
export interface AgentScope {
  fire(event: EventName, fields: JsonObject): Promise<Outcome>;
  /** Adds a session function hook that `tryToStop` must pass. */
  addStopCheck(check: HookFunction, errorMessage: string): void;
  /** Blocked while a check fails, until the cap on blocked stops is reached. */
  tryToStop(messages: readonly unknown[]): Promise<Outcome>;
  close(): void;
}

/** What a session offers to its handlers. */
export interface HandlerHost {
  readonly projectDir: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly options: HandlerOptions;
  readonly launch: Launcher;
  /** Absent when the host cannot ask its user. Questions are put one at a time. */
  readonly ask?: AskUser;
  /** A fresh `CLAUDE_ENV_FILE`, and the function to call once the hook has finished with it. */
  openEnvFile(hook: Hook): { path: string; done(): void };
  /** Something that is made once a session and closed with it, such as a connection pool. */
  resource<T>(key: string, create: () => T, close: (resource: T) => unknown): T;
  openAgentScope(signal: AbortSignal): AgentScope;
}

/** One run of one hook. The engine enforces the timeout; a handler only has to stop its work. */
export interface HookCall<H extends Handler = Handler> {
  readonly hook: Hook<H>;
  readonly input: AnyInput;
  readonly policy: Policy;
  readonly host: HandlerHost;
  /** Made on first use. `onStop` is the cheaper way to learn the same. */
  readonly signal: AbortSignal;
  onStop(listener: () => void): void;
  /** The input as a line of JSON, serialised once for all hooks. */
  payload(): Buffer;
  messages(): readonly unknown[];
  /** What has been printed so far, for telemetry. */
  readonly output: { stdout: string; stderr: string };
  /** Keeps the timeout from running until the returned function is called. */
  holdTimeout(): () => void;
  /** Lets the event go on without this hook. */
  moveToBackground(timeoutMs?: number): void;
}

/** One of several handlers that ran inside a single callback, to be shown under its own name. */
export interface Part {
  hook: Hook;
  reply: Reply;
  startedAt: number;
  durationMs: number;
}

export type Answer = Reply | { kind: 'parts'; parts: Part[] };

/** May throw or reject: the engine turns that into a failure. */
export type Runner<T extends HandlerType> = (call: HookCall<HandlerOf<T>>) => Answer | Promise<Answer>;
