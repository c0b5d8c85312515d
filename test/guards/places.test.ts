import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { destructiveCommands, protectedPaths, secretFiles } from '../../src/guards/index.js';
import { world } from './support.js';

const write = (file_path) => ['Write', { file_path }];
const destructive = destructiveCommands();
const secrets = secretFiles();
const db = protectedPaths(['db/**']);

describe('worktrees, submodules and other folders', () => {
  const { root, home, project, git, decide } = world({ 'db/a.sql': '', 'docs/a.md': '', Makefile: '' });
  const [inner, outer, sub] = [`${project}/.claude/worktrees/w`, `${home}/outer`, `${project}/sub`];
  git(project, 'add', '.');
  git(project, 'commit', '-m', 'a');
  git(project, 'branch', 'docs');
  for (const folder of [inner, outer]) git(project, 'worktree', 'add', folder);
  git(project, '-c', 'protocol.file.allow=always', 'submodule', 'add', outer, 'sub');

  test.each([project, inner, outer, sub, root])('db/** holds in every checkout, seen from %s', (cwd) => {
    for (const projectDir of [project, inner, outer].filter((folder) => folder === project || folder === cwd)) {
      for (const checkout of [project, inner, outer]) {
        expect(decide(db, write(`${checkout}/db/b.sql`), { cwd, projectDir })).toBe('deny');
        expect(decide(db, `rm ${checkout}/db/a.sql`, { cwd, projectDir })).toBe('deny');
        expect(decide(db, write(`${checkout}/src/b.ts`), { cwd, projectDir })).toBe('pass');
      }
    }
  });

  test("in a larger repository a glob also begins at the project's folder", () => {
    const inApp = { cwd: `${project}/docs`, projectDir: `${project}/docs` };
    const paths = [`${project}/docs/db/a`, `${inner}/docs/db/a`, `${project}/db/a`, `${project}/other/db/a`];
    expect(paths.map((path) => decide(db, write(path), inApp))).toEqual(['deny', 'deny', 'deny', 'pass']);
  });

  test('a worktree under .claude is ordinary work', () => {
    const guard = protectedPaths(['.claude/**']);
    for (const cwd of [project, inner]) {
      expect(decide(guard, write(`${inner}/src/a.ts`), { cwd })).toBe('pass');
      expect(decide(guard, write(`${inner}/.claude/hooks.ts`), { cwd })).toBe('deny');
      expect(decide(guard, write(`${project}/.claude/hooks.ts`), { cwd })).toBe('deny');
    }
    expect(decide(guard, 'mkdir -p .claude/worktrees/new && touch .claude/worktrees/new/a')).toBe('pass');
    expect(decide(guard, 'rm -rf docs', { cwd: inner })).toBe('pass');
  });

  test.each([
    ['pass', inner, 'rm -rf docs'],
    ['deny', inner, 'rm -rf *'],
    ['deny', inner, 'rm .git'],
    ['deny', inner, 'rm -rf ../../../docs'],
    ['deny', outer, 'rm -rf ../project/docs'],
    ['pass', sub, 'rm -rf ../build'],
    ['deny', sub, 'rm -rf ../.git'],
    ['deny', sub, 'rm -rf ../sub'],
    ['pass', `${project}/docs`, 'rm -rf *'],
    ['deny', `${project}/docs`, 'rm -rf ../*'],
    ['pass', project, 'cd docs; rm -rf *'],
    ['pass', project, 'git checkout docs'],
    ['pass', inner, 'git checkout docs'],
    ['deny', project, 'git checkout db'],
    ['deny', project, 'git checkout Makefile'],
  ])('%s in %s: %s', (wanted, cwd, line) => {
    expect(decide(destructive, line, { cwd })).toBe(wanted);
  });

  test('a home and a checkout in the temporary folder are not scratch', () => {
    for (const path of [root, `${root}/*`, `${root}/h*/project`, `${home}/notes`]) {
      expect(decide(destructive, `rm -rf ${path}`)).toBe('deny');
    }
    expect(decide(destructive, `find ${root} -name notes -delete`)).toBe('deny');
    expect(decide(destructive, `rm -rf ${root}/scratch`)).toBe('pass');
  });
});

describe('a home that is a repository', () => {
  const { home, project, git, decide } = world();
  const plain = `${home}/plain`;
  git(home, 'init');
  fs.mkdirSync(plain);

  test('does not make the home a checkout', () => {
    const inPlain = { cwd: plain, projectDir: plain };
    expect(decide(destructive, 'rm -rf ~/Documents', inPlain)).toBe('deny');
    expect(decide(destructive, 'rm -rf build', inPlain)).toBe('pass');
    expect(decide(db, write(`${plain}/db/a`), inPlain)).toBe('deny');
  });

  test('a conversation in the home may delete only in a repository that it enters', () => {
    const atHome = { cwd: home, projectDir: home };
    expect(decide(destructive, 'rm -rf Documents', atHome)).toBe('deny');
    expect(decide(destructive, `cd ${project} && rm -rf build`, atHome)).toBe('pass');
    expect(decide(destructive, `cd ${project} && rm -rf .git`, atHome)).toBe('deny');
  });
});

describe('what is on the disk', () => {
  const files = { '.env': '', 'db/a.sql': '', 'app/yarn.lock': '', 'tls/a.key': '', 'py/.env/bin/python': '' };
  const { home, project, decide } = world(files);
  const links = { out: home, notes: '.env', data: 'db', fresh: 'db/new.sql', disk: '/dev/sdz', loop: 'loop' };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, `${project}/${name}`);
  const locks = protectedPaths(['*.lock']);

  test.each([
    ['pass', 'rm -rf out', destructive],
    ['deny', 'rm -rf out/', destructive],
    ['deny', 'rm -rf o*/project/.git', destructive],
    ['deny', 'rm -rf out/../home/work', destructive],
    ['deny', 'echo a > disk', destructive],
    ['pass', 'rm loop/a', destructive],
    ['deny', 'cat notes', secrets],
    ['deny', 'cat tls/*', secrets],
    ['pass', 'cat db/* /dev/stdin', secrets],
    ['pass', 'grep -r a py/.env', secrets],
    ['ask', 'some-tool .env', secrets],
    ['pass', 'some-tool --env-file .env', secrets],
    ['deny', ['Read', { file_path: 'notes' }], secrets],
    ['deny', ['Read', { file_path: '~/.aws/credentials' }], secrets],
    ['deny', ['Edit', { file_path: `${project}/.env` }], secrets],
    ['deny', ['Grep', { pattern: 'a', path: '.env' }], secrets],
    ['deny', ['Grep', { pattern: 'a', glob: '*.{ts,pem}' }], secrets],
    ['pass', ['Grep', { pattern: '.env', glob: '*.json' }], secrets],
    ['pass', ['Read', { file_path: '.env.example' }], secrets],
    ['deny', 'touch data/b.sql', db],
    ['deny', write('fresh'), db],
    ['deny', ['MultiEdit', { file_path: 'db/a.sql' }], db],
    ['deny', ['NotebookEdit', { notebook_path: 'db/a.ipynb' }], db],
    ['deny', "find . -name '*.sql' -exec sed -i s/a/b/ {} +", db],
    ['deny', 'cp a.sql db', db],
    ['pass', 'rm -rf data', db],
    ['pass', 'echo a > /dev/stderr', db],
    ['deny', 'rm -rf app', locks],
    ['pass', 'rm -rf tls', locks],
  ])('%s: %j', (wanted, call, guard) => {
    expect(decide(guard, call)).toBe(wanted);
  });

  test('the same line is judged afresh when the disk has changed', () => {
    expect(decide(destructive, 'cd later; rm -rf *')).toBe('ask');
    fs.mkdirSync(`${project}/later`);
    expect(decide(destructive, 'cd later; rm -rf *')).toBe('pass');
  });
});
