import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withPackage } from '../../support/docs.js';
import { command, hooksOn, project } from '../../support/sandbox.js';
import { call, openHost } from './host.js';

const filesIn = ({ root }) => fs.readdirSync(root).filter((name) => name.startsWith('hookwright-transcript'));

test('it is made when a hook could first read it, holds all that came before, is private, and goes on close', async () => {
  const box = project(hooksOn('Stop', command('cat > input')));
  const { session, events } = await openHost(box);
  await session.submitPrompt('Go.');
  await session.finishBatch([await session.runTool(call('Bash', { command: 'ls' }))]);
  expect(filesIn(box)).toEqual([]);

  await session.finishTurn('Done.');
  const file = JSON.parse(box.read('project/input')).transcript_path;
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
  expect(lines).toMatchObject([
    { type: 'user' },
    { toolUseResult: 'ran' },
    { parentUuid: lines[1].uuid, message: { content: [{ text: 'Done.' }] } },
  ]);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  // A trace must not point to a file that will be gone.
  expect(events.at(-1).transcript_path).toBe('');
  await session.close();
  expect(filesIn(box)).toEqual([]);
});

test.each([['mine.jsonl'], ['']])('a host that gives the path %j gets none', async (transcriptPath) => {
  const box = project(hooksOn('Stop', command('cat > input')));
  await (await openHost(box, { transcriptPath })).session.finishTurn('Done.');
  expect([JSON.parse(box.read('project/input')).transcript_path, filesIn(box)]).toEqual([transcriptPath, []]);
});

test('a host that exits without closing leaves none behind', async () => {
  const box = withPackage({
    'project/.claude/settings.json': hooksOn('Stop', command('ls -d "$TMPDIR"/hookwright-transcript-* > seen')),
    'project/main.mjs':
      "import { createEngine } from 'hookwright'; await (await createEngine({ projectDir: '.', trusted: true })).session().finishTurn('a');",
  });
  await box.node(['main.mjs']);
  expect([box.read('project/seen').includes('transcript'), filesIn(box)]).toEqual([true, []]);
});

test('what waits in memory has a limit, and a hook that then comes is told of the gap', async () => {
  const { session, warnings } = await openHost();
  for (const letter of 'abc') await session.submitPrompt(letter.repeat(6_000_000));
  let size = 0;
  session.on('Stop', ({ transcript_path }) => {
    size = fs.statSync(transcript_path).size;
  });
  await session.finishTurn();
  expect([Math.round(size / 6_000_000), warnings()]).toEqual([2, [expect.stringContaining('lacks its start')]]);
});

test('a host that only fires events still gives each Stop hook the last words', async () => {
  const box = project(
    hooksOn('Stop', command('tail -n 1 "$(cat > input; ls "$TMPDIR"/hookwright-transcript-*)" >> seen')),
  );
  const { session } = await openHost(box);
  for (const text of ['First.', 'Second.']) await session.fire('Stop', { last_assistant_message: text });
  expect(box.read('project/seen')).toMatch(/"role":"assistant".*First\..*\n.*Second\./);
});
