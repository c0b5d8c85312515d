import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openState } from '../../src/sdk/state/state.js';
import { hooksFile, hooksProject } from '../hooks-file/project.js';
import { bash, sandbox, texts } from '../support/sandbox.js';
import { inMode, MODES } from './modes.js';

const COUNTER = "on('PreToolUse', (_, { state }) => context(String(state.update('n', (n = 0) => n + 1))))";
const STORE = 'home/.local/state/hookwright/conversations';
const count = async (session) => Number(texts((await session.fire('PreToolUse', bash('ls'))).toModel));

test.each(MODES)('%s: events in parallel lose no change, and each conversation has its own values', async (mode) => {
  const project = await inMode(mode, COUNTER);
  const [first, second] = [await project.open(), await project.open()];
  const counts = await Promise.all(Array.from({ length: 8 }, () => count(first)));
  expect(counts.sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect([await count(second), await count(first)]).toEqual([1, 9]);
});

test.each(['installed', 'embedded'])(
  '%s: it outlasts the end only of a conversation that can be resumed',
  async (mode) => {
    const project = await inMode(mode, `${COUNTER}, on('SessionEnd', () => {})`);
    project.write('transcript.jsonl', '');
    for (const [id, transcriptPath, expected] of [
      ['kept', project.path('transcript.jsonl'), 2],
      ['gone', '', 1],
    ]) {
      const session = await project.open({ id, transcriptPath });
      await count(session);
      await session.end();
      expect(await count(await project.open({ id, transcriptPath }))).toBe(expected);
    }
  },
);

test('values that were not used for a week go when another conversation starts', async () => {
  const project = await inMode('installed', COUNTER);
  for (const id of ['forgotten', 'resumed']) await count(await project.open({ id }));
  const longAgo = new Date(Date.now() - 8 * 24 * 3600_000);
  for (const name of fs.readdirSync(project.box.path(STORE)))
    fs.utimesSync(project.box.path(`${STORE}/${name}`), longAgo, longAgo);
  expect(await count(await project.open({ id: 'resumed' }))).toBe(2);
  expect(fs.readdirSync(project.box.path(STORE))).toHaveLength(1);
});

test('a handler that is ended in the middle of a change holds up no other', async () => {
  const dies = "on('Stop', (_, { state }) => state.update('n', () => process.kill(process.pid, 'SIGKILL')))";
  const spins = "on('PreCompact', { timeout: 0.1 }, (_, { state }) => state.update('n', () => { for (;;); }))";
  const installed = await (await inMode('installed', `${COUNTER}, ${dies}`)).open();
  await installed.fire('Stop', {});
  const embedded = await (await inMode('embedded', `${COUNTER}, ${spins}`)).open();
  await embedded.fire('PreCompact', { trigger: 'auto' });
  expect([await count(installed), await count(embedded)]).toEqual([1, 1]);
});

test('under test and replay a variable is new for each event, as when installed, and state is not', async () => {
  const source = hooksFile(
    `on('PreToolUse', (_, { state }) => {
      globalThis.seen = (globalThis.seen ?? 0) + 1;
      const kept = state.update('n', (n = 0) => n + 1);
      if (++calls > 1) return deny('variable');
      return kept === 2 ? deny('state') : context('global ' + globalThis.seen);
    })`,
    'let calls = 0;',
  );
  const steps = ['global 1', 'state', 'global 1'].map((model) => ({ bash: 'ls', expect: { model } }));
  const project = hooksProject(source, {
    '.claude/a.hooks.yaml': { scenarios: ['a', 'b'].map((name) => ({ name, steps })) },
  });
  expect(await project.cli('test')).toMatchObject({ code: 0, stdout: expect.stringContaining('2 passed') });

  const call = (id) => ({
    type: 'assistant',
    sessionId: 'one',
    cwd: project.dir,
    message: { role: 'assistant', content: [{ type: 'tool_use', id, name: 'Bash', input: { command: `ls ${id}` } }] },
  });
  project.write('past.jsonl', ['a', 'b', 'c', 'd'].map((id) => JSON.stringify(call(id))).join('\n'));
  const { stdout } = await project.cli('replay', 'past.jsonl', '--yes');
  expect([stdout.includes('state'), stdout.includes('variable')]).toEqual([true, false]);
  expect(fs.readdirSync(project.box.root).filter((name) => name.startsWith('hookwright'))).toEqual([]);
  expect(project.box.exists(STORE)).toBe(false);
});

describe('values', () => {
  const open = (box = sandbox(), id = '../one', owner = 'project') => openState({ root: box.path('state'), owner }, id);

  test('any JSON under any key comes back equal, and only for its owner', () => {
    const box = sandbox();
    const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'constructor', 'toJSON'));
    fc.assert(
      fc.property(key, fc.json(), (name, json) => {
        expect(open(box).get(name)).toBeUndefined();
        open(box).set(name, JSON.parse(json));
        expect([JSON.stringify(open(box).get(name)), open(box, '../one', 'user').get(name)]).toEqual([json, undefined]);
        open(box).delete(name);
      }),
      { seed: 12, numRuns: 40 },
    );
  });

  test.each([
    [new Set([1]), 'plain objects'],
    [{ at: new Date() }, 'plain objects'],
    [Number.NaN, 'plain objects'],
    [Promise.resolve(1), 'await it'],
    ['a'.repeat(300_000), '256 kB'],
  ])('what cannot be kept is refused, and the old value stays: %#', (value, message) => {
    const state = open();
    state.set('key', 1);
    expect(() => state.set('key', value)).toThrow(message);
    expect(state.update('key', (old) => old + 1)).toBe(2);
  });
});
