import { createContext, Script } from 'node:vm';
import { errorCode } from '../errors.js';
import { AGENT_LIMITS } from './limits.js';

const GLOB_TOKEN = /\*\*\/|\*\*|\[!?[^\]]+\]|\{[^{}]*\}|[^\w/]/g;
const WILDCARDS = new Map([
  ['**/', '(?:.*/)?'],
  ['**', '.*'],
  ['*', '[^/]*'],
  ['?', '[^/]'],
]);

function translate(glob: string): string {
  return glob.replace(GLOB_TOKEN, (token) => {
    if (token.length > 1 && token.startsWith('[')) return token.replace(/^\[!/, '[^');
    if (token.length > 1 && token.startsWith('{'))
      return `(?:${token.slice(1, -1).split(',').map(translate).join('|')})`;
    return WILDCARDS.get(token) ?? `\\${token}`;
  });
}

/** For paths written with `/`. A glob without a folder part matches at any depth. */
export function globToRegExp(glob: string): RegExp {
  return new RegExp(`${glob.includes('/') ? '^' : '(?:^|/)'}${translate(glob.replace(/^\.\//, ''))}$`);
}

// Only a script can be given a timeout, and nothing else can interrupt a regular expression.
const RUN_WORK = new Script('work()');
const context = createContext({});

/** The positions of the texts that match. A model wrote the pattern, so it may backtrack for ever. */
export function findMatches(pattern: RegExp, texts: readonly string[]): number[] {
  const found: number[] = [];
  context.work = (): void => {
    for (const [index, text] of texts.entries()) if (pattern.test(text)) found.push(index);
  };
  try {
    RUN_WORK.runInContext(context, { timeout: AGENT_LIMITS.matchMs });
    return found;
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error('The pattern takes too long to match. Use a simpler one.');
  } finally {
    context.work = undefined;
  }
}
