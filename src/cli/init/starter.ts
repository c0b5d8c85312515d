// What `init` writes for the guards that were chosen.

import { expandBraces } from '../../shell/braces.js';
import type { Scenario } from '../../testing/scenarios/load.js';

export interface Choices {
  destructiveCommands?: boolean;
  secretFiles?: boolean;
  protectedPaths?: string[];
  formatOnEdit?: string;
  testsBeforeStop?: string;
}

export type GuardName = keyof Choices;

interface Starter<Value> {
  summary: string;
  scenarios(value: Value): Scenario[];
}

const refuses = (name: string, event: Partial<Scenario>): Scenario => ({
  name,
  ...event,
  expect: { blocked: true },
});
const passes = (name: string, event: Partial<Scenario>): Scenario => ({ name, ...event, expect: { blocked: false } });

export const STARTERS: { [Name in GuardName]-?: Starter<NonNullable<Choices[Name]>> } = {
  destructiveCommands: {
    summary: 'refuse commands that lose work or delete outside the checkout',
    scenarios: () => [
      refuses('refuses a forced push', { bash: 'git push --force' }),
      refuses('looks inside bash -c', { bash: "bash -c 'git reset --hard'" }),
      passes('lets a plain push through', { bash: 'git push origin main' }),
    ],
  },
  secretFiles: {
    summary: 'keep env files, keys and credentials from the model',
    scenarios: () => [
      refuses('refuses to read .env', { tool: 'Read', tool_input: { file_path: '.env' } }),
      refuses('refuses to print a key', { bash: 'cat ~/.ssh/id_ed25519' }),
      passes('lets the example file be read', { bash: 'cat .env.example' }),
    ],
  },
  protectedPaths: {
    summary: 'refuse changes to paths that you name',
    scenarios: (globs) =>
      globs.map((glob) => refuses(`protects ${glob}`, { tool: 'Write', tool_input: { file_path: exampleOf(glob) } })),
  },
  formatOnEdit: {
    summary: 'format each file that is edited',
    scenarios: () => [
      {
        name: 'formats after an edit',
        event: 'PostToolUse',
        tool: 'Edit',
        tool_input: { file_path: 'no-such-file' },
        expect: { ran: 'formatOnEdit' },
      },
    ],
  },
  testsBeforeStop: {
    summary: 'keep the agent working while the tests fail',
    scenarios: () => [
      {
        name: 'needs no tests when nothing has changed',
        event: 'Stop',
        expect: { blocked: false, ran: 'testsBeforeStop' },
      },
    ],
  },
};

export const GUARD_NAMES = Object.keys(STARTERS) as GuardName[];

/** A path that the glob matches. */
function exampleOf(glob: string): string {
  const [first = glob] = expandBraces(glob);
  return first
    .replace(/^\//, '')
    .replace(/\/$/, '/*')
    .replace(/\[[!^][^\]]*\]|\?/g, '_')
    .replace(/\[(.)[^\]]*\]/g, '$1')
    .replace(/\*+/g, 'example');
}

function chosenIn(choices: Choices): GuardName[] {
  return GUARD_NAMES.filter((name) => choices[name]);
}

export function callsOf(choices: Choices): string[] {
  const literal = (text: string): string => (/['\\\p{C}]/u.test(text) ? JSON.stringify(text) : `'${text}'`);
  return chosenIn(choices).map((name) => {
    const value = choices[name];
    if (Array.isArray(value)) return `${name}([${value.map(literal).join(', ')}])`;
    return `${name}(${typeof value === 'string' ? literal(value) : ''})`;
  });
}

export function hooksFileFor(choices: Choices): string {
  const names = chosenIn(choices).sort();
  return [
    ...(names.length > 0 ? [`import { ${names.join(', ')} } from 'hookwright/guards';`, ''] : []),
    '// Handlers run in the order written. Add your own with `on` from hookwright/sdk, try them with `hookwright test`,',
    '// and wire them in with `hookwright install`.',
    'export default [',
    ...callsOf(choices).map((call) => `  ${call},`),
    '];',
    '',
  ].join('\n');
}

export function scenariosFor(choices: Choices): Scenario[] {
  return chosenIn(choices).flatMap((name) => (STARTERS[name] as Starter<unknown>).scenarios(choices[name]));
}
