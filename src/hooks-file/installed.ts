import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';
import { EVENTS } from '../protocol/events.js';
import { type Declaration, toHook } from '../sdk/definition.js';
import { covers, isGuard, matcherOf } from '../sdk/routes.js';
import { parseMatcher } from '../select/matcher.js';
import { readOwnJson } from './own-files.js';
import { routesOf, secondsGranted, timeoutOf } from './wiring.js';

/** What the settings let through, for one handler as it was at the last install. */
interface Wired extends Pick<Declaration, 'event' | 'matcher'> {
  failsClosed: boolean;
  timeout?: number;
}

export interface Installed {
  /** The command that installs in the same way again. */
  command: string;
  wired: Wired[];
}

export function describeInstall(declarations: readonly Declaration[], command: string): Installed {
  const routes = routesOf(declarations);
  const wired = declarations.map((declaration): Wired => {
    const { event } = declaration;
    const route = routes.find((other) => other.event === event);
    return {
      event,
      matcher: matcherOf(declaration),
      failsClosed: isGuard(declaration),
      timeout: route && timeoutOf(route),
    };
  });
  return { command, wired };
}

export function readInstalled(projectDir: string): Installed | undefined {
  return readOwnJson(projectDir, 'wiring.json');
}

/** Reports each handler that has outgrown the settings since they were written. */
export function findUnwired(declarations: readonly Declaration[], installed: Installed | undefined): Diagnostic[] {
  if (!installed) return [];
  return declarations.flatMap((declaration) => {
    const lack = findLack(declaration, installed.wired);
    if (!lack) return [];
    const message = `The settings ${lack} "${toHook(declaration, 'project').label}" on ${declaration.event}.`;
    const diagnostic = diagnose('warning', 'install-needed', message, `Run \`${installed.command}\` again.`);
    return [locate(diagnostic, declaration.location)];
  });
}

function findLack(declaration: Declaration, all: readonly Wired[]): string | undefined {
  const { event, timeout } = declaration;
  const facts = EVENTS[event];
  const wired = all.filter((other) => other.event === event);
  const matcher = parseMatcher(matcherOf(declaration), facts);
  const pieces = matcher.kind === 'names' ? matcher.names : [matcherOf(declaration)];
  const reaches = (some: readonly Wired[]): boolean =>
    pieces.every((piece) => some.some((other) => covers(other.matcher, piece, facts)));
  if (!reaches(wired)) return 'do not yet call';
  if (isGuard(declaration) && !reaches(wired.filter(({ failsClosed }) => failsClosed)))
    return 'do not yet fail closed for';
  const granted = secondsGranted(event, wired[0]?.timeout);
  return timeout !== undefined && secondsGranted(event, timeout) > granted ? 'leave too little time for' : undefined;
}
