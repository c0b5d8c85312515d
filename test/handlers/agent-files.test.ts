import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fileTools } from '../../src/handlers/agent/file-tools.js';
import { globToRegExp } from '../../src/handlers/agent/patterns.js';
import { Workspace } from '../../src/handlers/agent/workspace.js';
import { sandbox } from '../support/sandbox.js';

function open(files = {}, transcript = 'home/talk.jsonl') {
  const box = sandbox({ 'home/talk.jsonl': 'said\n', 'home/private': 'SECRET', 'project-b/x': 'SECRET', ...files });
  const tools = fileTools(new Workspace(box.project, { cwd: box.project, transcript_path: box.path(transcript) }));
  const context = { signal: new AbortController().signal };
  const use = async (name, input) => tools.find((tool) => tool.name === name).run(input, context);
  const names = ({ filenames }) => filenames.map((file) => path.relative(box.project, file)).sort();
  return { box, use, names };
}

describe('confinement', () => {
  function withLinks() {
    const opened = open({ 'project/..odd': 'inside' });
    const link = (target, name) => fs.symlinkSync(opened.box.path(target), opened.box.path(name));
    link('home/private', 'project/file-link');
    link('home', 'project/folder-link');
    link('project', 'project/loop');
    return opened;
  }

  it.each(['../home/private', '../home/absent', '../project-b/x', 'file-link', 'folder-link/private', '..'])(
    'refuses %s',
    async (file) => {
      const { use } = withLinks();
      await expect(use('Read', { file_path: file })).rejects.toThrow('outside the project');
      await expect(use('Grep', { pattern: '', path: file })).rejects.toThrow('outside the project');
      await expect(use('Glob', { pattern: '*', path: file })).rejects.toThrow('outside the project');
    },
  );

  it('follows no link in a search, and no glob leads out', async () => {
    const { box, use, names } = withLinks();
    expect(names(await use('Grep', { pattern: '.' }))).toEqual(['..odd']);
    for (const pattern of ['../**', box.path('home/*'), 'folder-link/*'])
      expect(names(await use('Glob', { pattern }))).toEqual([]);
  });

  it('admits a link that stays inside, and the transcript', async () => {
    const { box, use } = withLinks();
    expect((await use('Read', { file_path: 'loop/..odd' })).file.content).toBe('inside');
    expect((await use('Grep', { pattern: 'said', path: box.path('home/talk.jsonl') })).numFiles).toBe(1);
  });

  it('admits no folder as a transcript', async () => {
    const { box, use } = open({}, 'home');
    await expect(use('Grep', { pattern: '.', path: box.path('home') })).rejects.toThrow('outside the project');
  });
});

describe('Read', () => {
  it('reads a part of a file with a BOM and CRLF', async () => {
    const { use } = open({ 'project/a': '\ufeffein\r\nzwei\r\n三\r\n' });
    expect((await use('Read', { file_path: 'a' })).file.content).toBe('ein\nzwei\n三');
    const { file } = await use('Read', { file_path: 'a', offset: 2, limit: 1 });
    expect(file).toMatchObject({ content: 'zwei', startLine: 2, numLines: 1, totalLines: 3 });
  });

  it('bounds lines and their length', async () => {
    const { use } = open({ 'project/many': 'x\n'.repeat(5000), 'project/wide': `${'x'.repeat(9000)}\n`.repeat(99) });
    expect((await use('Read', { file_path: 'many', limit: 9999 })).file.numLines).toBe(2000);
    expect((await use('Read', { file_path: 'wide' })).file.content.length).toBeLessThan(40_000);
  });

  it.each([
    [{ file_path: 'pipe' }, 'not a regular file'],
    [{ file_path: 'binary' }, 'not UTF-8 text'],
    [{ file_path: 'huge' }, 'limit of 64 MB'],
    [{ file_path: 'absent' }, 'does not exist'],
    [{}, '"file_path" is missing'],
    [{ file_path: 'huge', offset: -1 }, '"offset" must be 0 or more'],
  ])('refuses %j', async (input, words) => {
    const { box, use } = open({ 'project/binary': 'a\0b', 'project/huge': '' });
    execFileSync('mkfifo', [box.path('project/pipe')]);
    fs.truncateSync(box.path('project/huge'), 65 * 2 ** 20);
    await expect(use('Read', input)).rejects.toThrow(words);
  });
});

describe('searching', () => {
  const TREE = {
    'project/a.ts': 'todo\nTODO\n',
    'project/src/b.tsx': 'TODO',
    'project/src/deep/c.ts': '',
    'project/node_modules/d.ts': 'TODO',
  };

  it.each([
    ['*.ts', ['a.ts', 'src/deep/c.ts']],
    ['./*.ts', ['a.ts']],
    ['src/*', ['src/b.tsx']],
    ['src/**/*.{ts,tsx}', ['src/b.tsx', 'src/deep/c.ts']],
    ['[!a].ts?', ['src/b.tsx']],
  ])('globs %s', async (pattern, expected) => {
    const { use, names } = open(TREE);
    expect(names(await use('Glob', { pattern }))).toEqual(expected);
  });

  it('matches a name without wildcards literally', () => {
    const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[*?[{/]/.test(text));
    fc.assert(fc.property(name, (text) => globToRegExp(text).test(text) && !globToRegExp(text).test(`x${text}`)));
  });

  it('greps by case, glob and mode, and counts the files that it cannot read', async () => {
    const { box, use, names } = open({ ...TREE, 'project/binary': 'TODO\0' });
    const counted = await use('Grep', { pattern: 'todo', '-i': true, glob: '*.ts', output_mode: 'count' });
    expect(counted.content).toBe(`${box.project}/a.ts:2`);
    const listed = await use('Grep', { pattern: 'TODO', output_mode: 'files_with_matches' });
    expect([names(listed), listed.content, listed.unreadableFiles]).toEqual([['a.ts', 'src/b.tsx'], undefined, 1]);
  });

  it('says when there is more', async () => {
    const { use } = open(Object.fromEntries(Array.from({ length: 260 }, (_, index) => [`project/${index}`, 'x'])));
    expect(await use('Glob', { pattern: '*' })).toMatchObject({ numFiles: 250, truncated: true });
    expect(await use('Grep', { pattern: 'x', head_limit: 3 })).toMatchObject({ numFiles: 3, truncated: true });
  });

  it('gives up on a pattern that backtracks without end', async () => {
    const { use } = open({ 'project/a': `${'a'.repeat(60)}!` });
    await expect(use('Grep', { pattern: '^(a+)+$' })).rejects.toThrow('takes too long');
  });
});
