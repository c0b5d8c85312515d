import { digestOf } from '../common/digest.js';
import { BACKGROUND_FLAG, REPLY_FLAG, SERVER_FLAG } from '../hooks-file/flags.js';
import { HOOKS_PATH } from '../hooks-file/recognise-wiring.js';
import { type Route, routesOf, timeoutOf } from '../hooks-file/routes.js';
import { markOfRoute, TAKEOVER_HEADER, takeoverTest } from '../hooks-file/takeover.js';
import type { Wiring } from '../install/edit-hooks.js';
import { EVENT_NAMES, EVENTS, type EventName } from '../protocol/events.js';
import type { JsonObject } from '../protocol/json.js';
import type { Declaration } from '../sdk/definition.js';

export interface Target {
  /** The path of the launcher or the bundle, quoted for the shell. */
  program: string;
  scopeFlag?: string;
  /** The wiring is a team's, which lets a resident server take over. */
  isShared?: boolean;
  /** Present for resident hooks. With `takesOver`, the team's commands end before they start Node. */
  server?: { port: number; secret: string; takesOver?: boolean };
}

/** A conversation begins or goes on with these, so they bring the server up. */
const STARTERS: readonly EventName[] = ['SessionStart', ...EVENT_NAMES.filter((event) => EVENTS[event].startsTurn)];

/** Every start is wired, with or without a handler, since that is when the user is told what is skipped or out of date. */
export function withStart(declarations: readonly Declaration[]): Declaration[] {
  return [...declarations, { event: 'SessionStart', timeout: 0, location: {} }];
}

/** Hooks of one event start together, so an event at which the server may not be up yet cannot call it. */
function staysCommand({ event, isBackground }: Route): boolean {
  const { types, envFile, plain } = EVENTS[event];
  const needsCommand = isBackground || !types.includes('http') || envFile === true || plain !== undefined;
  return needsCommand || event === 'InstructionsLoaded';
}

/** Equal for two installs only if they route the same events in the same way. */
export function markOf(declarations: readonly Declaration[]): string {
  return digestOf(JSON.stringify(routesOf(declarations))).slice(0, 8);
}

export function wiringOf(declarations: readonly Declaration[], target: Target): Wiring[] {
  const mark = markOf(declarations);
  const wiring = routesOf(declarations).map(
    (route, index): Wiring => ({
      event: route.event,
      matcher: route.matcher,
      handlers: [
        {
          ...handlerOf(route, target, mark, markOfRoute(mark, index)),
          timeout: timeoutOf(route),
          async: route.isBackground || undefined,
          onFailure: route.failsClosed ? 'block' : undefined,
        },
      ],
    }),
  );
  const starter = { type: 'command', command: `exec node ${target.program} ${SERVER_FLAG}`, timeout: 30 };
  return target.server ? [...STARTERS.map((event) => ({ event, handlers: [starter] })), ...wiring] : wiring;
}

function handlerOf(route: Route, target: Target, mark: string, routeMark: string): JsonObject {
  const { server, isShared } = target;
  const command = commandOf(route, target);
  if (staysCommand(route)) return { type: 'command', command };
  if (!server)
    return { type: 'command', command: isShared ? `${takeoverTest(mark, routeMark)} || ${command}` : command };
  const replaces = server.takesOver ? { [TAKEOVER_HEADER]: routeMark } : {};
  const headers = { Authorization: `Bearer ${server.secret}`, ...replaces };
  return { type: 'http', url: `http://127.0.0.1:${server.port}${HOOKS_PATH}`, headers };
}

/** The reply gets a descriptor of its own, so that nothing which a handler or its children print can mix with it. */
function commandOf({ isBackground }: Route, { program, scopeFlag }: Target): string {
  const redirection = process.platform !== 'win32' && `${REPLY_FLAG} 3>&1 1>&2`;
  return ['exec node', program, scopeFlag, isBackground && BACKGROUND_FLAG, redirection].filter(Boolean).join(' ');
}
