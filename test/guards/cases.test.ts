import { describe, expect, test } from 'vitest';
import { destructiveCommands, protectedPaths, secretFiles } from '../../src/guards/index.js';
import { casesIn, world } from './support.js';

const { decide } = world();

describe.each([
  ['destructive', destructiveCommands()],
  ['secrets', secretFiles()],
  ['protected', protectedPaths(['db/**', '*.lock', 'config/prod.json'])],
])('%s, in an empty repository', (name, guard) => {
  test.each(casesIn(name))('%s: %s', (wanted, line) => {
    expect(decide(guard, line)).toBe(wanted);
  });
});
