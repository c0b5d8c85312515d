import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBehaviour } from '../../src/behaviour/index.js';
import { quoteForShell } from '../../src/common/quote-for-shell.js';
import { sandbox } from '../support/sandbox.js';

function read(command, projectDir = '/nowhere') {
  const hook = { event: 'PreToolUse', handler: { type: 'command', command }, source: { file: 'settings.json' } };
  return readBehaviour(hook, { projectDir, homeDir: '/nowhere' });
}

const GUARDS = {
  'guard.sh':
    '#!/bin/bash\nline=$(jq -r .tool_input.command)\nif [[ $line =~ ^rm ]]; then\n  echo "Not here" >&2; exit 2\nfi',
  'guard.py':
    '#!/usr/bin/env python3\nimport json, re, sys\nif re.search(r"^rm", json.load(sys.stdin)["tool_input"]["command"]):\n    print("Not here", file=sys.stderr); sys.exit(2)',
  'guard.cjs':
    '#!/usr/bin/env node\nconst { tool_input } = JSON.parse(require("fs").readFileSync(0));\nif (/^rm/.test(tool_input.command)) {\n  console.error("Not here"); process.exit(2);\n}',
  'guard.ts':
    '#!/usr/bin/env bun\nconst event: Event = await Bun.stdin.json();\nif ((event.tool_input.command as string).match(/^rm/)) {\n  console.error("Not here"); process.exit(2);\n}',
};

test.each(Object.entries(GUARDS))('%s gives the same facts as the other languages', (name, text) => {
  const { project } = sandbox({ [`project/${name}`]: text });
  const { reads, steps, refusals, literals, unread } = read(`./${name}`, project);
  const matched = { found: true, trial: { kind: 'match', fields: ['tool_input.command'] } };
  expect(reads.map(({ field }) => field)).toEqual(['tool_input', 'tool_input.command']);
  expect(steps).toMatchObject([
    { kind: 'print', stream: 'stderr', text: 'Not here' },
    { kind: 'exit', code: 2, decides: true },
  ]);
  expect(refusals).toMatchObject([{ how: 'exit', at: { file: `${project}/${name}`, line: 4 }, conditions: [matched] }]);
  expect(literals).toContainEqual(expect.objectContaining({ kind: 'regex', text: '^rm' }));
  expect(unread).toEqual([]);
});

test('calls that multiply are given up on, and named', () => {
  const functions = Array.from({ length: 14 }, (_, index) => `def f${index}(): ${`f${index + 1}(); `.repeat(8)}\n`);
  expect(read(`python3 -c ${quoteForShell(`${functions.join('')}f0()`)}`).unread).toEqual([
    { name: 'inline code', why: 'size' },
  ]);
});

const PIECES =
  `if else for in def class try except catch return import from require sys json process exit print stdin x y . .a , : ; ( ) [ ]
  { } = == => + * | // ? ! " ' \` \\ 0 2 as then end not lambda async await`.split(/\s+/);

test.each(['python3 -c', 'node -e', 'jq'])('no text given to %s makes the reader throw', (runner) => {
  const code = fc.array(fc.constantFrom(...PIECES, '\n', '\n  '), { maxLength: 12 }).map((pieces) => pieces.join(' '));
  const isRead = (text) => read(`${runner} ${quoteForShell(text)}`).program.commands.length === 1;
  fc.assert(fc.property(code, isRead), { seed: 1, numRuns: 500 });
});
