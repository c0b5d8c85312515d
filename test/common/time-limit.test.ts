import { Script } from 'node:vm';
import { afterEach, expect, test, vi } from 'vitest';
import { TOO_SLOW, withTimeLimit } from '../../src/common/time-limit.js';

afterEach(() => vi.restoreAllMocks());

test('ends work that never yields', () => {
  const loop = () => {
    for (;;);
  };
  expect(withTimeLimit(20, loop)).toBe(TOO_SLOW);
});

test('passes on what the work throws', () => {
  expect(() => withTimeLimit(1000, () => JSON.parse('{'))).toThrow(SyntaxError);
});

test('keeps the result of work that ended just before the timeout was raised', () => {
  // The race cannot be brought about at will, so the script is made to lose it.
  const run = Script.prototype.runInThisContext;
  vi.spyOn(Script.prototype, 'runInThisContext').mockImplementation(function (options) {
    run.call(this, options);
    throw Object.assign(new Error('Script execution timed out'), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
  });
  expect(withTimeLimit(1000, () => 'deny')).toBe('deny');
});
