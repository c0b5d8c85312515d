import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isInside, simpleCommands } from '../../src/sdk/index.js';
import { sandbox } from '../support/sandbox.js';

describe('simpleCommands', () => {
  const lines = (text) => simpleCommands(text).map(({ name, args }) => [name, ...args].join(' '));

  test.each([
    'cd a && rm -rf x',
    'a | b; (rm -rf x) &',
    'A=1 /bin/rm "-rf" x',
    "r''m -r\\f $'x'",
    'sudo -u root env A=1 timeout 5 rm -rf x',
    '/usr/bin/env rm -rf x',
    "env -S 'rm -rf x'",
    "bash -lc 'rm -rf x'",
    "bash -o pipefail -c 'rm -rf x' name",
    `sudo sh -c "zsh -c 'rm -rf x'"`,
    "eval 'rm -rf' x",
    "trap 'rm -rf x' EXIT",
    'bash <<EOF\nrm -rf x\nEOF',
    "sh <<< 'rm -rf x'",
    'find . -exec rm -rf x \\; -print',
    'ls | xargs -n 1 rm -rf x',
    'echo "a $(rm -rf x)"',
    'echo `rm -rf x`',
    'a=${b:-$(rm -rf x)}',
    'cat <<EOF\n$(rm -rf x)\nEOF',
    'diff <(rm -rf x) b',
    'f() { rm -rf x; }',
    'case a in a) rm -rf x;; esac',
    'for a in b; do if c; then rm -rf x; fi; done',
    'rm -rf x\n)(',
  ])('finds the rm in %j', (line) => expect(lines(line)).toContain('rm -rf x'));

  test.each([
    "echo 'rm -rf x'",
    'git commit -m "rm -rf x"',
    'ls # rm -rf x',
    "cat <<'EOF'\n$(rm -rf x)\nEOF",
    'command -v rm',
    'bash a.sh -c rm',
  ])('takes no text for a command in %j', (line) =>
    expect(simpleCommands(line).map(({ name }) => name)).not.toContain('rm'),
  );

  test.each([
    '$A x',
    'rm "$A"',
    'rm ${A}',
    '{rm,x}',
    '/bin/r? x',
    'a > $B',
    'cat a | sh',
    'a | xargs rm',
    'if (',
    `${'eval '.repeat(99)}a`,
  ])('is uncertain of %j', (line) => expect(simpleCommands(line).some(({ uncertain }) => uncertain)).toBe(true));

  test('gives redirections apart from arguments', () => {
    expect(simpleCommands('[ a ] && cat *.ts < "b c" 2>&1; (d) >> .env')).toEqual([
      { name: '[', args: ['a', ']'], redirects: [], uncertain: false },
      { name: 'cat', args: ['*.ts'], redirects: ['b c'], uncertain: false },
      { name: '', args: [], redirects: ['.env'], uncertain: false },
      { name: 'd', args: [], redirects: [], uncertain: false },
    ]);
  });

  test('finds any quoted arguments again, through any number of shells', () => {
    const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
    fc.assert(
      fc.property(fc.array(fc.string(), { maxLength: 4 }), fc.nat(3), (args, shells) => {
        let line = ['tool', ...args.map(quote)].join(' ');
        for (let count = 0; count < shells; count++) line = `bash -c ${quote(line)}`;
        expect(simpleCommands(line).at(-1)).toEqual({ name: 'tool', args, redirects: [], uncertain: false });
      }),
    );
  });

  test('gives a list for any text', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a $(){}`\'"<>|&;\\\n', 'sh -c ', 'eval ') });
    fc.assert(fc.property(text, (line) => Array.isArray(simpleCommands(line))));
    expect(simpleCommands(`find ${'-exec find '.repeat(99)}`).at(-1).uncertain).toBe(true);
    expect(simpleCommands('$('.repeat(1000)).some(({ uncertain }) => uncertain)).toBe(true);
  });
});

describe('isInside', () => {
  test.each([
    ['.', true],
    ['src/new/file', true],
    ['..name', true],
    ['src/../../project/a', true],
    ['../door/src/a', true],
    ['..', false],
    ['../project-b/a', false],
    ['new/../../outside', false],
    ['out/a', false],
    ['out/../a', false],
    ['new/../out/a', false],
    ['dangling', false],
    ['~/a', false],
  ])('%s: %s', (path, expected) => {
    const box = sandbox({ 'project/src/a': '', 'outside/deep/a': '' });
    fs.symlinkSync('../outside/deep', box.path('project/out'));
    fs.symlinkSync(box.path('outside/absent'), box.path('project/dangling'));
    fs.symlinkSync('project', box.path('door'));
    expect(isInside(path, box.project, box.project)).toBe(expected);
    expect(isInside(path, box.path('door'), box.path('door'))).toBe(expected);
  });

  test('throws on links that go round', () => {
    const box = sandbox();
    fs.symlinkSync('loop', box.path('project/loop'));
    expect(() => isInside('loop/a', '.', box.project)).toThrow(/too many symbolic links/);
  });
});
