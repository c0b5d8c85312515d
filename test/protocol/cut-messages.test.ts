import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, gist } from '../../src/protocol/text.js';
import { bash, command, hooksOn, project } from '../support/sandbox.js';

const PLACE = `/${'a-long-folder/'.repeat(30)}guard.sh`;

test('a long message keeps its start and its end, and splits no character', () => {
  const check = (middle, length) => {
    const text = `start ${middle.repeat(50)} end`;
    const short = gist(text, length);
    expect(short.length).toBeLessThanOrEqual(length);
    for (const cut of [short, clip(text, length)])
      expect([cut, cut.isWellFormed()]).toEqual([expect.stringMatching(/^start.*end$/s), true]);
  };
  fc.assert(fc.property(fc.string({ unit: 'grapheme', maxLength: 200 }), fc.integer({ min: 20, max: 300 }), check), {
    seed: 1,
  });
});

test.each([
  ['stderr on exit 0', `echo '${PLACE}: 2: grep: Argument list too long' >&2`, 'Argument list too long'],
  ['stdout on exit 0', `echo '${PLACE}: out of memory'`, 'out of memory'],
  ['stdout on exit 2', `echo '${PLACE}: out of memory'; exit 2`, 'out of memory'],
  ['a missing program', `echo '${PLACE}: 2: linter: not found' >&2; exit 127`, 'linter: not found'],
  ['a traceback', `python3 -c 'f = lambda n: f(n - 1) if n else {}["${'x'.repeat(40)}"]; f(9)'; true`, 'KeyError'],
  ['a stack trace', `node -e 'throw new RangeError("no such rule")'; true`, 'RangeError: no such rule'],
])('the notice about %s names the cause', async (_, line, cause) => {
  const session = await project(hooksOn('PreToolUse', command(line))).session();
  const { diagnostics } = await session.fire('PreToolUse', bash('ls'));
  expect(diagnostics.map(({ message }) => message).join('\n')).toContain(cause);
});
