import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';
import { EVENTS } from '../protocol/events.js';
import { type Declaration, secondsOf, toHook } from '../sdk/definition.js';
import { parseMatcher } from '../select/matcher.js';
import { readOwnJson } from './own-files.js';
import { byEvent, covers, isGuard, jointRoute, matcherOf } from './routes.js';
import { timeoutOf } from './wiring.js';

/** What the settings let through, for one handler as it was at the last install. */
interface Wired extends Pick<Declaration, 'event' | 'matcher'> {
  failsClosed: boolean;
  timeout: number;
}

export interface Installed {
  /** The command that installs in the same way again. */
  command: string;
  wired: Wired[];
}

export function describeInstall(declarations: readonly Declaration[], command: string): Installed {
  const wired = byEvent(declarations).flatMap(([event, handlers]) => {
    const timeout = timeoutOf(jointRoute(event, handlers));
    return handlers.map((handler) => ({ event, matcher: matcherOf(handler), failsClosed: isGuard(handler), timeout }));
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
  const { event } = declaration;
  const facts = EVENTS[event];
  const wired = all.filter((other) => other.event === event);
  const matcher = parseMatcher(matcherOf(declaration), facts);
  const pieces = matcher.kind === 'names' ? matcher.names : [matcherOf(declaration)];
  const reaches = (some: readonly Wired[]): boolean =>
    pieces.every((piece) => some.some((other) => covers(other.matcher, piece, facts)));
  if (!reaches(wired)) return 'do not yet call';
  if (isGuard(declaration) && !reaches(wired.filter(({ failsClosed }) => failsClosed)))
    return 'do not yet fail closed for';
  const needed = timeoutOf({ event, seconds: secondsOf(declaration) });
  return wired.some(({ timeout }) => timeout < needed) ? 'leave too little time for' : undefined;
}
