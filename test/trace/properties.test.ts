import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assembleTrace, readTrace } from '../../src/trace/index.js';
import { ConversationReader } from '../../src/trace/read/reader.js';
import { sandbox } from '../support/sandbox.js';
import { HOOKS, recorded, TOTALS, TRANSCRIPT } from './support.js';

function expectValid({ spans, totals }) {
  const path = [];
  for (const span of spans) {
    expect(span.parentId).toBe(path[span.depth - 1]);
    path.splice(span.depth, Infinity, span.id);
  }
  expect(spans.filter(({ start, end }) => !(end >= start))).toEqual([]);
  expect(new Set(spans.map(({ id }) => id)).size).toBe(spans.length);
  expect(spans.filter(({ depth }) => depth === 0)).toHaveLength(1);
  const calls = spans.filter(({ kind }) => kind === 'model');
  expect(totals.outputTokens).toBe(calls.reduce((sum, { tokens }) => sum + tokens.output, 0));
}

const shuffledWithRepeats = (items) =>
  fc
    .subarray(items)
    .chain((repeats) => fc.shuffledSubarray([...items, ...repeats], { minLength: items.length + repeats.length }));

test.each([
  ['as recorded', recorded.records],
  ['with many equal times', recorded.records.map(({ at, input }) => ({ at: at - (at % 500), input }))],
])('shuffled and repeated records give the same trace: %s', (_, original) => {
  const expected = JSON.stringify(assembleTrace({ ...recorded, records: original }));
  fc.assert(
    fc.property(shuffledWithRepeats(original), (records) => {
      expect(JSON.stringify(assembleTrace({ ...recorded, records }))).toBe(expected);
    }),
    { numRuns: 100 },
  );
});

test('repeated transcript entries count once', () => {
  const transcript = [...recorded.transcript, ...recorded.transcript];
  expect(assembleTrace({ ...recorded, transcript }).spans).toEqual(assembleTrace(recorded).spans);
});

test('any part of the records and the entries gives a valid tree', () => {
  fc.assert(
    fc.property(fc.subarray(recorded.records), fc.subarray(recorded.transcript), (records, transcript) => {
      expectValid(assembleTrace({ ...recorded, records, transcript }));
    }),
    { numRuns: 100 },
  );
});

test('any value in any field gives a valid tree', () => {
  const spoil = (value, name, junk) =>
    JSON.parse(JSON.stringify(value, (key, original) => (key === name ? junk : original)));
  const sources = { records: recorded.records, transcript: recorded.transcript };
  const names = new Set(JSON.stringify(sources).match(/(?<=")\w+(?=":)/g));
  for (const name of ['records', 'transcript']) names.delete(name);
  fc.assert(
    fc.property(fc.constantFrom(...names), fc.jsonValue({ maxDepth: 2 }), (name, junk) => {
      expectValid(assembleTrace(spoil(sources, name, junk)));
    }),
  );
});

test('a transcript cut at any byte gives a valid part, and reading on gives the whole', async () => {
  const bytes = fs.readFileSync(TRANSCRIPT);
  const box = sandbox({ 'talk.jsonl': bytes });
  const transcript = box.path('talk.jsonl');
  fs.cpSync(TRANSCRIPT.replace('.jsonl', ''), box.path('talk'), { recursive: true });
  const wholes = [await readTrace({ transcript }), await readTrace({ transcript, records: HOOKS })];
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length), fc.boolean(), async (cut, withHooks) => {
      fs.writeFileSync(transcript, bytes.subarray(0, cut));
      const reader = new ConversationReader({ transcript, records: withHooks ? HOOKS : undefined });
      const [part, whole] = [await reader.read(), wholes[Number(withHooks)]];
      expectValid(part);
      const isMidLine = cut > 0 && !bytes.subarray(cut - 1, cut + 1).includes('\n');
      const rules = part.diagnostics.map(({ rule }) => rule).join();
      expect(['nothing-yet', isMidLine ? 'cut-line' : '']).toContain(rules);
      expect(whole.spans.map(({ id }) => id)).toEqual(expect.arrayContaining(part.spans.map(({ id }) => id)));
      fs.appendFileSync(transcript, bytes.subarray(cut));
      expect(JSON.stringify(await reader.read())).toBe(JSON.stringify(whole));
    }),
    { numRuns: 100 },
  );
  expect(wholes.map(({ totals }) => totals)).toEqual([TOTALS, TOTALS]);
});

test('a reader does not go over old lines again, unless the file has shrunk', async () => {
  const text = fs.readFileSync(TRANSCRIPT, 'utf8');
  const box = sandbox({ 'talk.jsonl': text });
  const reader = new ConversationReader({ transcript: box.path('talk.jsonl') });
  const first = await reader.read();
  expect(await reader.read()).toBe(first);
  box.write('talk.jsonl', `${text.replaceAll('Merge', 'Split')}{}\n`);
  expect((await reader.read()).title).toBe('Merge the two files.');
  box.write('talk.jsonl', text.replaceAll('Merge', 'Mix'));
  expect((await reader.read()).title).toBe('Mix the two files.');
});
