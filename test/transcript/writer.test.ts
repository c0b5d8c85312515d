import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { openTranscript } from '../../src/index.js';
import { command, hooksOn, project, REPO, sandbox } from '../support/sandbox.js';

const RECORDED = 'test/conversation/projects/-demo-project/e4818e97-26dd-428f-b981-4203784b0529.jsonl';
const parse = (text) => text.trimEnd().split('\n').map(JSON.parse);

/** Plays one turn, and returns the transcript as its Stop hook found it. */
async function playTurn() {
  const copy = `node -e 'fs.copyFileSync(JSON.parse(fs.readFileSync(0)).transcript_path, "seen.jsonl")'`;
  const box = project(hooksOn('Stop', command(copy)));
  const tools = { write_file: { name: 'Write', fields: { path: 'file_path', text: 'content' } } };
  const session = await box.session({}, { id: 's1', tools, transcript: await openTranscript(box.path('new/t.jsonl')) });
  const call = { id: 't1', name: 'write_file', input: { path: 'c.txt', text: '감마 γ\n' } };
  const usage = { input_tokens: 3, output_tokens: 2 };

  await session.submitPrompt('Write it.');
  const content = [
    { type: 'text', text: 'Writing.' },
    { type: 'tool_use', ...call },
  ];
  session.recordReply({ id: 'm1', model: 'm', usage, content });
  await session.finishBatch([await session.runTool({ ...call, execute: () => ({ bytes: 10 }) })]);
  session.recordReply({ id: 'm2', model: 'm', usage, content: [{ type: 'text', text: 'Done.' }] });
  await session.finishTurn('Done.');
  return { box, lines: parse(box.read('project/seen.jsonl')) };
}

it('has the whole turn in the file when a Stop hook reads it, with tools as hooks know them', async () => {
  const { box, lines } = await playTurn();
  const input = { file_path: box.path('project/c.txt'), content: '감마 γ\n' };
  expect(lines).toMatchObject([
    { type: 'user', message: { role: 'user', content: 'Write it.' }, sessionId: 's1', cwd: box.project },
    { type: 'assistant', message: { id: 'm1', content: [{ type: 'text', text: 'Writing.' }] } },
    { type: 'assistant', message: { id: 'm1', content: [{ name: 'Write', input }], stop_reason: 'tool_use' } },
    { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 't1' }] }, toolUseResult: { bytes: 10 } },
    { type: 'assistant', message: { id: 'm2', content: [{ text: 'Done.' }], stop_reason: 'end_turn' } },
  ]);
  expect(lines.map((line) => line.parentUuid)).toEqual([null, ...lines.slice(0, -1).map((line) => line.uuid)]);
  expect(fs.statSync(box.path('new/t.jsonl')).mode & 0o777).toBe(0o600);
});

it('uses only fields that the recorded transcript has on lines of the same type', async () => {
  const recorded = parse(fs.readFileSync(path.join(REPO, RECORDED), 'utf8'));
  for (const line of (await playTurn()).lines) {
    const alike = recorded.filter(({ type }) => type === line.type);
    expect(alike.flatMap(Object.keys)).toEqual(expect.arrayContaining(Object.keys(line)));
    expect(alike.flatMap(({ message }) => Object.keys(message))).toEqual(
      expect.arrayContaining(Object.keys(line.message)),
    );
  }
});

it('goes on with a file whose last line was torn', async () => {
  const box = sandbox({ 't.jsonl': '\ufeff{"uuid":"first"}\r\n{"uuid":"sec' });
  (await openTranscript(box.path('t.jsonl'))).append({ type: 'user' });
  expect(JSON.parse(box.read('t.jsonl').split('\n')[2])).toMatchObject({ parentUuid: 'first', type: 'user' });
});

it('names a file that cannot be opened', async () => {
  const { project } = sandbox();
  await expect(openTranscript(project)).rejects.toMatchObject({
    diagnostic: { rule: 'transcript-unwritable', file: project },
  });
});

it('reports a line that cannot be written, and lets the turn go on', async () => {
  const [box, notices] = [sandbox(), []];
  const transcript = await openTranscript(box.path('gone/t.jsonl'));
  const session = await box.session({}, { transcript, onNotice: (notice) => notices.push(notice) });
  fs.rmSync(box.path('gone'), { recursive: true });
  expect((await session.submitPrompt('go')).proceed).toBe(true);
  expect(notices).toMatchObject([{ diagnostic: { rule: 'transcript-not-written' } }]);
});
