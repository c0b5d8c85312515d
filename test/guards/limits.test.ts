import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { destructiveCommands, protectedPaths, secretFiles } from '../../src/guards/index.js';
import { matchesName } from '../../src/guards/paths/match.js';
import { expandBraces } from '../../src/shell/braces.js';
import { casesIn, world } from './support.js';

const { decide } = world();
const guards = [destructiveCommands(), secretFiles(), protectedPaths(['db/**'])];
const SEEDED = { seed: 1, numRuns: 300 };
const MANY = 100_000;

test.each([
  ['a line past the limit', `echo ${'a'.repeat(3_000_000)}`],
  ['many commands', 'rm a;'.repeat(MANY)],
  ['many paths', `rm ${'a '.repeat(MANY)}`],
  ['deep substitutions', `${'$('.repeat(MANY)}a${')'.repeat(MANY)}`],
  ['many wrappers', `${'sudo '.repeat(MANY)}ls`],
  ['a variable that doubles', `a=a;${'a=$a$a;'.repeat(100)}`],
  ['many variables', Array.from({ length: MANY }, (_, index) => `a${index}=1;`).join('')],
  ['braces that multiply', `ls ${'{a,b}'.repeat(100)}`],
  ['many braces', `ls ${'{a,b}'.repeat(MANY)}`],
  ['loops in loops', `${'for a in 1 2 3 4; do '.repeat(20)}ls${'; done'.repeat(20)}`],
  ['many calls in code', `python -c "${"open('a');".repeat(MANY)}"`],
])('%s is put to the user', (_, line) => {
  for (const guard of guards) expect(decide(guard, line)).toBe('ask');
});

// Each takes minutes where the work grows with the square of its length.
test.each([
  ['a here-document', `cat > a <<EOF\n${'a b c\n'.repeat(MANY)}EOF`],
  ['a glob made to backtrack', `cat ${'*a'.repeat(1000)}b`],
  ['open quotes in code', `python - <<'EOF'\n${'\\" %x( from '.repeat(MANY)}\nEOF`],
  ['a long name', `${'a1'.repeat(MANY)} ${'a'.repeat(MANY)}`],
  ['many options', `git ${'-C a '.repeat(MANY)}status`],
  ['a long value', `curl -d ${'a'.repeat(4 * MANY)} b`],
  ['a long test', `find . ${'-name a -o '.repeat(MANY)}-name b`],
  ['many folders', `${'cd a; '.repeat(MANY / 10)}ls`],
  ['one text for many commands', `{ ${'sort; '.repeat(MANY / 10)} } <<< ${'a'.repeat(4 * MANY)}`],
  ['a file that grows', 'echo aaaaaaaaaaaaaaaaaaaa >> a; sh a;'.repeat(MANY / 10)],
])('%s takes little time', (_, line) => {
  const start = performance.now();
  for (const guard of guards) expect(decide(guard, line)).not.toBe('deny');
  expect(performance.now() - start).toBeLessThan(10_000);
});

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 8 });

test('a name matches as it does for picomatch', () => {
  const property = fc.property(textOf('a', 'b', '*', '?', '[ab]', '[^a]'), textOf('a', 'b', 'c'), (glob, name) => {
    expect(matchesName(glob, name)).toBe(picomatch.isMatch(name, glob));
  });
  fc.assert(property, SEEDED);
});

test('braces give each choice in its place', () => {
  const word = textOf('a', 'b', '/', '*');
  const property = fc.property(word, fc.uniqueArray(word, { minLength: 2 }), word, (start, choices, end) => {
    expect(expandBraces(`${start}{${choices}}${end}`)).toEqual(choices.map((choice) => start + choice + end));
  });
  fc.assert(property, SEEDED);
});

test('no wrapping hides a harmful command', () => {
  const quote = (line) => `'${line.replaceAll("'", "'\\''")}'`;
  const wrappings = [
    (line) => `sudo bash -c ${quote(line)}`,
    (line) => `eval ${quote(line)}`,
    (line) => `echo ${quote(line)} | sh`,
    (line) => `ls && {\n${line}\n}`,
    (line) => `if ls; then :; else\n${line}\nfi`,
    (line) => `a=$(\n${line}\n)`,
  ];
  const harmful = casesIn('destructive').flatMap(([wanted, line]) => (wanted === 'deny' ? [line] : []));
  const layers = fc.array(fc.constantFrom(...wrappings), { maxLength: 3 });
  const property = fc.property(fc.constantFrom(...harmful), layers, (line, wraps) => {
    expect(
      decide(
        guards[0],
        wraps.reduce((inner, wrap) => wrap(inner), line),
      ),
    ).toBe('deny');
  });
  fc.assert(property, SEEDED);
});

test('no line makes a guard throw', () => {
  const pieces = [
    'rm ',
    'cd ',
    'git ',
    'find ',
    'xargs ',
    'cat ',
    'tar ',
    'python -c ',
    'sh -c ',
    '-rf ',
    '$a',
    '${a:-',
    '}',
    '{a,',
    '$(',
    ')',
    '"',
    "'",
    '|',
    ';',
    '>',
    '<<',
    '\n',
    '\0',
    '..',
    '/',
    '*',
    '[',
    '~',
    ' ',
    'a=',
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14, size: 'max' }), (line) => {
    for (const guard of guards) expect(['pass', 'ask', 'deny']).toContain(decide(guard, line));
  });
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});
