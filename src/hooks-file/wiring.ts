import type { Wiring } from '../install/edit-hooks.js';
import { EVENT_NAMES, EVENTS, type EventName } from '../protocol/events.js';
import type { JsonObject } from '../protocol/json.js';
import { endBudgetMs, HANDLER_SECONDS } from '../protocol/timeouts.js';
import { type Declaration, toHook } from '../sdk/definition.js';
import { LAUNCHER, SERVER_FLAG } from './places.js';
import { byEvent, type Route, SPARE_SECONDS, separateRoutes } from './routes.js';

export const HOOKS_PATH = '/hookwright/hooks';
export const REPLY_FLAG = '--reply-fd=3';

export interface Target {
  /** The launcher's path, quoted for the shell. */
  launcher: string;
  /** Present for resident hooks. */
  server?: { port: number; secret: string };
}

/** Recognises what `install` writes. */
export function isWiring({ type, command, url }: JsonObject): boolean {
  if (type === 'http') return /^http:\/\/127\.0\.0\.1:\d+(.*)$/.exec(String(url))?.[1] === HOOKS_PATH;
  return type === 'command' && String(command).startsWith('exec node ') && String(command).includes(LAUNCHER);
}

/** A conversation begins or goes on with these, so they bring the server up. */
const STARTERS: readonly EventName[] = ['SessionStart', ...EVENT_NAMES.filter((event) => EVENTS[event].startsTurn)];

/** Hooks of one event start together, so an event at which the server may not be up yet cannot call it. */
function staysCommand(event: EventName): boolean {
  const { types, envFile, plain } = EVENTS[event];
  return !types.includes('http') || envFile === true || plain !== undefined || event === 'InstructionsLoaded';
}

function routesOf(declarations: readonly Declaration[]): Route[] {
  return byEvent(declarations).flatMap(([event, handlers]) => separateRoutes(event, handlers));
}

export function wiringOf(declarations: readonly Declaration[], { launcher, server }: Target): Wiring[] {
  const wiring = routesOf(declarations).map((route): Wiring => {
    const handler = server && !staysCommand(route.event) ? overHttp(server) : asCommand(launcher);
    const onFailure = route.failsClosed ? 'block' : undefined;
    return {
      event: route.event,
      matcher: route.matcher,
      handlers: [{ ...handler, timeout: timeoutOf(route), onFailure }],
    };
  });
  const starter = { type: 'command', command: `exec node ${launcher} ${SERVER_FLAG}`, timeout: 30 };
  return server ? [...STARTERS.map((event) => ({ event, handlers: [starter] })), ...wiring] : wiring;
}

/** The reply gets a descriptor of its own, so that nothing which a handler or its children print can mix with it. */
function asCommand(launcher: string): JsonObject {
  const redirection = process.platform === 'win32' ? '' : ` ${REPLY_FLAG} 3>&1 1>&2`;
  return { type: 'command', command: `exec node ${launcher}${redirection}` };
}

function overHttp({ port, secret }: NonNullable<Target['server']>): JsonObject {
  return { type: 'http', url: `http://127.0.0.1:${port}${HOOKS_PATH}`, headers: { Authorization: `Bearer ${secret}` } };
}

/** The last resort against a process that is stuck. It always has room for a handler that is added with the default. */
export function timeoutOf({ event, seconds }: Pick<Route, 'event' | 'seconds'>): number {
  const timeout = Math.max(seconds, HANDLER_SECONDS + SPARE_SECONDS);
  if (!EVENTS[event].sharedBudget) return timeout;
  const hook = toHook({ event, timeout, location: {} }, 'local');
  return endBudgetMs(hook, [hook], undefined) / 1000;
}
