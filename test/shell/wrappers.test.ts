import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simpleCommands } from '../../src/sdk/index.js';

const RM = { name: 'rm', args: ['-rf', '/'] };

test.each([
  'sudo -Eu root rm -rf /',
  'sudo -uroot -- rm -rf /',
  'sudo --us root A=1 rm -rf /',
  'sudo --preserve-env=A -R /mnt rm -rf /',
  'doas -nu root rm -rf /',
  "su -lc 'rm -rf /'",
  "su - root --command='rm -rf /'",
  "su root -- -c 'rm -rf /'",
  'runuser -u root -- rm -rf /',
  'flock -nw 5 /tmp/lock rm -rf /',
  "flock /tmp/lock -c 'rm -rf /'",
  'ionice -c3 -n 7 rm -rf /',
  'nice -10 rm -rf /',
  'timeout -vs KILL 5 rm -rf /',
  'env -iu A - B=1 rm -rf /',
  "env -iS'rm -rf' /",
  'stdbuf -oL setsid -f chrt -i 0 taskset -c 0 chroot /mnt rm -rf /',
  'watch -n 1 rm -rf /',
  "script -qc 'rm -rf /' /dev/null",
  "bash -euo pipefail -c 'rm -rf /'",
  "bash -oc pipefail -- 'rm -rf /'",
  "sudo -s <<< 'rm -rf /'",
  "eval -- 'rm -rf /'",
  "env -S '-i rm -rf /'",
  "bash /dev/stdin <<< 'rm -rf /'",
  "source /dev/stdin <<< 'rm -rf /'",
])('is sure of what %j runs', (line) => {
  const commands = simpleCommands(line);
  expect(commands.at(-1)).toMatchObject(RM);
  expect(commands.filter(({ uncertain }) => uncertain)).toEqual([]);
});

test.each([
  'xargs -rI {} rm -rf /',
  'xargs -0i rm -rf /',
  "xargs -I{} sh -c 'rm -rf /'",
  'xargs --replace rm -rf /',
  'sudo --novel rm -rf /',
  'flock -Z lock rm -rf /',
])('finds the command of %j, and is uncertain of it', (line) =>
  expect(simpleCommands(line).at(-1)).toMatchObject({ ...RM, uncertain: true }),
);

test.each([
  'sudo --novel value rm',
  'nohup -x rm',
  'bash --novel -c ls',
  'echo rm | su',
  'echo rm | bash /dev/stdin',
  'echo rm | bash 3<<< ls',
  'echo rm | sudo -i',
])('is uncertain of the wrapper in %j', (line) =>
  expect(simpleCommands(line).find(({ name }) => name !== 'echo').uncertain).toBe(true),
);

test.each(['ionice -p 1 rm', 'sudo -l rm', 'command -pv rm'])('knows that %j runs nothing', (line) =>
  expect(simpleCommands(line)).toHaveLength(1),
);

test('any stack of wrappers leads to the command', () => {
  const wrapper = fc.constantFrom(
    'sudo -Eu a',
    'env -u A B=1',
    'nice -n5',
    'flock -x l',
    'ionice -tc 2',
    'timeout -k1 2',
    'nohup',
  );
  fc.assert(
    fc.property(fc.array(wrapper, { maxLength: 10 }), (wrappers) => {
      const commands = simpleCommands(`${wrappers.join(' ')} rm -rf /`);
      expect([commands.length, commands.at(-1)]).toEqual([
        wrappers.length + 1,
        { ...RM, redirects: [], uncertain: false },
      ]);
    }),
  );
});

test('each level of nesting adds the same number of entries, up to the limit', () => {
  const nested = (depth) => simpleCommands(`${'sh -c "$('.repeat(depth)}rm x${')"'.repeat(depth)}`);
  expect([5, 10, 20].map((depth) => nested(depth).length)).toEqual([11, 21, 41]);
  expect(nested(20).filter(({ name }) => name === 'rm')).toHaveLength(1);
  expect(nested(200).length).toBeLessThan(100);
  expect(nested(200).at(-1)).toMatchObject({ name: '', uncertain: true });
});

test('a long script is listed to its end, and a line past the limit cannot be read', () => {
  expect(simpleCommands(`bash <<'E'\n${'a\n'.repeat(150_000)}rm -rf /\nE`).at(-1)).toMatchObject(RM);
  for (const line of ['a '.repeat(1_000_001), '$('.repeat(100_000), 'cat <<A '.repeat(80_000)])
    expect(simpleCommands(line)).toEqual([{ name: '', args: [], redirects: [], uncertain: true }]);
});

test('a script that many commands are fed is not read without end', () => {
  const commands = simpleCommands(`find . ${'-exec sh \\; '.repeat(2000)} <<'E'\n${'# a comment\n'.repeat(5000)}a\nE`);
  expect(commands.filter(({ name }) => name === 'a').length).toBeLessThan(20);
  expect(commands.at(-1)).toMatchObject({ name: '', uncertain: true });
});

test('a substitution that only the inner shell expands is listed', () => {
  expect(simpleCommands('sh <<E\necho "\\$(rm -rf /)"\nE').at(-1)).toMatchObject(RM);
});
