import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../support/sandbox.js';
import { append, call, HOOKS, ID, record, relocated, STORE, said, TOTALS, TRANSCRIPT, toLines } from './support.js';

const json = async (box, ...args) => (await box.cli(['trace', ...args, '--json'])).json();
const age = (box, name, days) => {
  const then = new Date(Date.now() - days * 86_400_000);
  fs.utimesSync(box.path(`${STORE}/${name}`), then, then);
};

describe('show', () => {
  test('gives the totals of the recorded conversation, with and without its hook records', async () => {
    const box = sandbox();
    expect((await json(box, 'show', '--transcript', TRANSCRIPT)).totals).toEqual(TOTALS);
    expect((await json(box, 'show', '--transcript', TRANSCRIPT, '--hooks', HOOKS)).totals).toEqual(TOTALS);
    expect(await json(box, 'show', '--hooks', HOOKS)).toMatchObject({
      totals: { ...TOTALS, modelCalls: 0, outputTokens: 0 },
      diagnostics: [{ rule: 'no-transcript' }],
    });
  });

  test('takes the latest conversation, or the one whose id begins so', async () => {
    const box = sandbox();
    append(box, ID, relocated);
    append(box, 'one', [record(0, 'Stop')]);
    age(box, `${ID}.jsonl`, 1);
    expect((await json(box, 'show')).id).toBe('one');
    expect((await json(box, 'show', 'e48')).totals).toEqual(TOTALS);
    expect((await json(box, 'show', 'nope')).error.rule).toBe('unknown-conversation');
  });

  test("finds the project's transcripts with nothing installed", async () => {
    const box = sandbox();
    expect((await json(box, 'show')).error.fix).toContain('trace install');
    box.write(`home/.claude/projects/${box.project.replace(/\W/g, '-')}/abc.jsonl`, toLines([said(0, 'Hello')]));
    expect(await json(box, 'show')).toMatchObject({ id: 'abc', title: 'Hello' });
  });

  test('reads a BOM and CRLF, and prints neither secrets nor control characters', async () => {
    const entries = [said(0, '\u001b[2J 감마 password=hunter2')];
    const box = sandbox({ 'project/t.jsonl': `\uFEFF${toLines(entries).replaceAll('\n', '\r\n')}` });
    const { stdout } = await box.cli(['trace', 'show', '--transcript', 't.jsonl']);
    expect(stdout).toContain('└─ Turn 1  \\x1b[2J 감마 password=[redacted]  [unfinished]');
  });

  test.each([
    ['absent.jsonl', { rule: 'no-such-file' }],
    ['notes.txt', { rule: 'no-conversation', line: 1 }],
    ['one-line.txt', { rule: 'no-conversation' }],
    [HOOKS, { rule: 'no-conversation' }],
  ])('refuses %s as a transcript', async (file, error) => {
    const box = sandbox({ 'project/notes.txt': 'Some\nnotes\n', 'project/one-line.txt': 'Notes' });
    expect((await json(box, 'show', '--transcript', file)).error).toMatchObject(error);
  });

  test('says so when a transcript has no message yet', async () => {
    const box = sandbox({ 'project/t.jsonl': '{"type":"us' });
    expect((await json(box, 'show', '--transcript', 't.jsonl')).diagnostics).toMatchObject([{ rule: 'nothing-yet' }]);
  });

  test('follows a conversation until it is done', async () => {
    const box = sandbox();
    append(box, 'one', [record(0, 'UserPromptSubmit', { prompt: 'Go' }), record(1, 'PreToolUse', call('t'))]);
    const following = box.cli(['trace', 'show', '--follow']);
    onTestFinished(() => following.child.kill());
    let printed = '';
    following.child.stdout.on('data', (text) => {
      printed += text;
    });
    await expect.poll(() => printed, { timeout: 30_000 }).toContain('Bash  ls  [unfinished]');
    append(box, 'one', [record(501, 'PostToolUse', call('t')), record(600, 'Stop'), record(700, 'SessionEnd')]);
    expect(await following).toMatchObject({ code: 0, stdout: expect.stringContaining('Bash  ls  500 ms') });
  });
});

test("list gives each conversation's state and changed files, within --project and --limit", async () => {
  const box = sandbox();
  append(box, ID, relocated);
  append(box, 'one', [record(0, 'UserPromptSubmit', { prompt: 'Go', cwd: box.project })]);
  age(box, `${ID}.jsonl`, 1);
  const { stdout } = await box.cli(['trace', 'list']);
  expect(stdout).toMatch(/^one {2}working {2}Go\n.*e4818e97\S+ {2}done .*main changed c\.txt/s);
  expect((await json(box, 'list', '--project', '.')).conversations).toMatchObject([{ id: 'one' }]);
  expect(await json(box, 'list', '--limit', '1')).toMatchObject({ conversations: [{ id: 'one' }], hasMore: true });
});

test('prune deletes conversations past an age with their export notes, and nothing else', async () => {
  const names = ['new.abc.sent', 'new.jsonl', 'notes.txt', 'old.abc.sent', 'old.jsonl'];
  const box = sandbox(Object.fromEntries(names.map((name) => [`${STORE}/${name}`, '{}\n'])));
  for (const name of ['old.jsonl', 'new.abc.sent', 'notes.txt']) age(box, name, 31);
  expect((await json(box, 'prune', '--older-than', 'soon')).error.rule).toBe('invalid-option');
  expect((await json(box, 'prune', '--older-than', '5w')).conversations).toEqual([]);
  expect((await json(box, 'prune', '--dry-run')).conversations).toEqual(['old']);
  expect(fs.readdirSync(box.path(STORE))).toEqual(names);
  await json(box, 'prune');
  expect(fs.readdirSync(box.path(STORE))).toEqual(names.slice(0, 3));
});
