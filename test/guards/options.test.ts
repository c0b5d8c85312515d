import { expect, test } from 'vitest';
import { destructiveCommands, protectedPaths, secretFiles } from '../../src/guards/index.js';
import { world } from './support.js';

const { decide, reason } = world();

test('a guard has its name, fails closed, and is placed at the call', () => {
  const definitions = [
    destructiveCommands(),
    secretFiles(),
    protectedPaths(['a']),
    secretFiles({ name: 'keys' }),
  ].flat();
  expect(definitions.map(({ name }) => name)).toEqual(['destructiveCommands', 'secretFiles', 'protectedPaths', 'keys']);
  for (const definition of definitions) {
    expect(definition).toMatchObject({ onFailure: 'block', location: { file: import.meta.filename } });
  }
});

test.each([
  [() => destructiveCommands({ alow: [] }), 'Did you mean "allow"?'],
  [() => destructiveCommands({ allow: 'git push' }), '"allow" must be a list'],
  [() => destructiveCommands({ also: [''] }), 'no pattern'],
  [() => destructiveCommands({ allow: ['cd a && rm b'] }), 'more than one command'],
  [() => secretFiles(['.env']), 'must be an object'],
  [() => secretFiles({ name: 1 }), '"name" must be a string'],
  [() => secretFiles({ also: [/a/] }), 'no glob'],
  [() => protectedPaths(), '"globs" must be a list'],
  [() => protectedPaths([]), '"globs" is empty'],
  [() => protectedPaths([' ']), 'no glob'],
  [() => protectedPaths(['!db']), 'Put exceptions in "allow"'],
  [() => protectedPaths(['db/{a']), 'do not pair up'],
])('a mistake is refused when the file loads: %#', (define, text) => {
  expect(define).toThrow(text);
  expect(define).toThrow(expect.objectContaining({ name: 'HookwrightError' }));
});

const destructive = destructiveCommands({
  allow: [
    'git push -f origin wip/*',
    'rm -rf ../cache/*',
    'sudo *',
    /^git stash drop$/g,
    '~/scratch/**',
    '/dev/ttyUSB*',
  ],
  also: ['terraform destroy', /DROP TABLE/i, './data'],
});
const secrets = secretFiles({ allow: ['test/fixtures/**', '.env.test'], also: ['*.secret', '~/vault'] });
const paths = protectedPaths(['db', '/gen/*.{ts,js}', '~/.bashrc'], {
  allow: ['db/seeds/**'],
  instead: 'Add a migration.',
});

test.each([
  ['pass', 'git push -f origin wip/a', destructive],
  ['deny', 'git push -f origin wip/a main', destructive],
  ['deny', 'git push -f origin wip/a; git reset --hard', destructive],
  ['deny', 'git push -f origin wip/a > /dev/sda', destructive],
  ['pass', 'rm -rf ../cache/a', destructive],
  ['deny', 'rm -rf ../cache/..', destructive],
  ['deny', 'sudo rm -rf /', destructive],
  ['pass', 'git stash drop; git stash drop', destructive],
  ['pass', 'rm -rf ~/scratch/a', destructive],
  ['deny', 'rm -rf ~/scratch/a ~/work', destructive],
  ['deny', 'rm -rf ~/scratch/../work', destructive],
  ['pass', 'echo a > /dev/ttyUSB0', destructive],
  ['deny', 'env A=1 terraform -chdir=a destroy -auto-approve', destructive],
  ['pass', 'terraform plan; echo terraform destroy', destructive],
  ['deny', 'psql -c "drop table a"', destructive],
  ['deny', 'rm data/a', destructive],
  ['deny', 'rm -r da*', destructive],
  ['pass', 'cat test/fixtures/a.pem app/.env.test', secrets],
  ['deny', 'cat .env.test .env', secrets],
  ['deny', 'cat .env*', secrets],
  ['deny', 'cat test/fixtures/../../.env', secrets],
  ['deny', 'cat /srv/a.secret', secrets],
  ['deny', 'cat ~/vault/a', secrets],
  ['pass', 'touch db/seeds/a', paths],
  ['deny', 'touch db/seeds/a db/a', paths],
  ['deny', 'rm -rf db', paths],
  ['deny', 'touch gen/a.js', paths],
  ['pass', 'touch gen/a.md src/gen/a.js', paths],
  ['deny', 'echo a >> ~/.bashrc', paths],
])('%s: %s', (wanted, line, guard) => {
  expect(decide(guard, line)).toBe(wanted);
});

test('a refusal names the command and says what to do instead', () => {
  expect(reason(destructive, 'ls; git reset --hard')).toMatch(/^`git reset --hard` discards .* `git stash`/);
  expect(reason(destructive, 'cd a; rm -rf *')).toMatch(/^If the `cd` fails.*`&&`/);
  expect(reason(secrets, 'cat .env')).toMatch(/^`cat .env` reads .* example file/);
  expect(reason(paths, 'touch db/a')).toMatch(/`db` is protected\. Add a migration\.$/);
});
