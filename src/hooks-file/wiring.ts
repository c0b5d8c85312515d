import type { Wiring } from '../install/edit-hooks.js';
import { EVENT_NAMES, EVENTS, type EventName } from '../protocol/events.js';
import type { JsonObject } from '../protocol/json.js';
import { endBudgetMs, timeoutMs } from '../protocol/timeouts.js';
import type { Declaration } from '../sdk/definition.js';
import { byEvent, type Route, separateRoutes } from '../sdk/routes.js';
import { LAUNCHER, SERVER_FLAG } from './places.js';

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

export function routesOf(declarations: readonly Declaration[]): Route[] {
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

/** The seconds that the agent gives a route, with this `timeout` in settings. */
export function secondsGranted(event: EventName, timeout?: number): number {
  const handler = { type: 'command', command: '', timeout } as const;
  const hook = { event, handler, label: '', source: { kind: 'local' } } as const;
  return (EVENTS[event].sharedBudget ? endBudgetMs([hook], undefined) : timeoutMs(hook)) / 1000;
}

/** Undefined where the default is enough, so that adding a handler seldom changes the settings. */
export function timeoutOf({ event, seconds }: Route): number | undefined {
  return seconds > secondsGranted(event) ? secondsGranted(event, seconds) : undefined;
}
