import type { Shell } from '../parser.js';
import type { Scope } from './flow.js';
import type { Stream } from './program.js';
import { expand } from './words.js';

const DEVICES = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

export interface Redirected {
  streams: Map<number, Stream>;
  /** The text of a here-document or a here-string. */
  fed?: string;
}

/** Applies redirections in order, as the shell does: `>log 2>&1` differs from `2>&1 >log`. */
export function redirect(redirections: readonly Shell.Redirection[], scope: Scope): Redirected {
  const streams = new Map(scope.streams);
  let fed: string | undefined;
  for (const redirection of redirections) {
    const { operator, descriptor } = redirection;
    const word = redirection.type === 'HereDoc' ? redirection.body : redirection.target;
    const target = word ? expand(word, scope) : '';
    if (descriptor?.type === 'FileDescriptorVariable') continue;
    const number = descriptor?.value ?? (operator.startsWith('<') ? 0 : 1);
    if (redirection.type !== 'Redirect') fed = target;
    const stream = redirection.type === 'Redirect' ? streamAt(target, operator.endsWith('&'), streams) : 'elsewhere';
    streams.set(number, stream);
    if (operator.startsWith('&')) streams.set(2, stream);
  }
  return { streams, fed };
}

function streamAt(target: string, duplicates: boolean, streams: ReadonlyMap<number, Stream>): Stream {
  const number = duplicates ? target : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(target)?.[1];
  if (number !== undefined) return streams.get(Number(number)) ?? 'elsewhere';
  return target.startsWith('/dev/') ? (streams.get(DEVICES.indexOf(target)) ?? 'elsewhere') : 'file';
}
