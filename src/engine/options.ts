import type { ConfigOptions } from '../config/snapshot.js';
import type { AskUser, Environment } from '../handlers/call.js';
import type { HandlerOptions } from '../handlers/options.js';
import type { LaunchOptions } from '../process/launcher.js';
import type { Hook } from '../protocol/hook.js';
import type { AnyInput, CommonInput } from '../protocol/inputs.js';
import type { Outcome } from '../protocol/outcome.js';
import type { Protocol, Reply } from '../protocol/reply.js';
import type { HostOptions } from './turn/host.js';

export interface EngineOptions extends ConfigOptions, HandlerOptions, LaunchOptions {
  /** Whether the user trusts the project. When false, no configured hook runs. */
  trusted: boolean;
  protocol?: Protocol;
  /** Sends telemetry for every event, not only SessionStart and Setup. */
  includeHookEvents?: boolean;
  /** Where context that is too long is saved for the model to read. Default: the temporary folder. */
  contextDir?: string;
}

export interface SessionOptions extends HostOptions {
  /** Default: a random UUID. */
  id?: string;
  transcriptPath?: string;
  /** Default: the project folder. */
  cwd?: string;
  /** Fields for every event of the session, such as `permission_mode` and `model`. */
  common?: Partial<CommonInput>;
  /** Puts a hook's question to the user. */
  ask?: AskUser;
  /** The conversation, for function hooks. */
  messages?: () => readonly unknown[];
  /** @internal Variables that beat `env` in settings, for scenarios that try another value. */
  envOverrides?: Environment;
  /** @internal Answers in a hook's place, for scripted scenarios. */
  intercept?: (hook: Hook, input: AnyInput) => Reply | undefined;
}

export interface FireOptions {
  /** Ends the hooks that are still running. The outcome then has `aborted`. */
  signal?: AbortSignal;
  /** The conversation, for function hooks. */
  messages?: readonly unknown[];
}

/** Is called as each event is fired. The function that it returns is given the outcome. */
export type Observer = (input: AnyInput) => ((outcome: Outcome) => void) | undefined;
