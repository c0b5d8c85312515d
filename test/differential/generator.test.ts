import { expect, test } from 'vitest';
import { Choices } from '../../differential/generator/choices.mjs';
import { generate } from '../../differential/generator/generate.mjs';
import { shrink } from '../../differential/shrink.mjs';

const series = (seed, length) => Array.from({ length }, (_, index) => generate(Choices.seeded(seed, index)));
const generated = series(1, 300);

test('a seed gives the same cases again, and another seed gives others', () => {
  expect(series(1, 20)).toEqual(generated.slice(0, 20));
  expect(series(2, 20)).not.toEqual(generated.slice(0, 20));
});

test('a recipe makes its case again', () => {
  for (const { recipe, testCase } of generated) expect(generate(Choices.following(recipe)).testCase).toEqual(testCase);
});

test('hooks come from every source and have every type', () => {
  const sources = new Set(generated.flatMap(({ sources }) => sources));
  for (const source of ['agent', 'flag', 'local', 'managed', 'plugin', 'project', 'skill', 'user'])
    expect(sources).toContain(source);
  const text = JSON.stringify(generated);
  for (const type of ['command', 'http', 'mcp_tool', 'prompt', 'agent']) expect(text).toContain(`"type":"${type}"`);
});

test('a case writes inside its own folder alone', () => {
  const paths = generated.flatMap(({ testCase }) => Object.keys({ ...testCase.files, ...testCase.links }));
  expect(paths.filter((name) => name.startsWith('/') || name.split('/').includes('..'))).toEqual([]);
});

test('shrinking keeps the fault, and no choice that it does not need', async () => {
  const showsFault = (testCase) => JSON.stringify(testCase.files).includes('"type":"http"');
  const faulty = generated.filter(({ testCase }) => showsFault(testCase)).slice(0, 10);
  expect(faulty).toHaveLength(10);
  for (const large of faulty) {
    const { testCase, recipe } = await shrink(large, showsFault);
    expect(showsFault(testCase)).toBe(true);
    expect(Object.keys(recipe).length).toBeLessThan(Object.keys(large.recipe).length);
    for (const name of Object.keys(recipe))
      expect(showsFault(generate(Choices.following({ ...recipe, [name]: undefined })).testCase)).toBe(false);
  }
});
