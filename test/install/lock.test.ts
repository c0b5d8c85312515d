import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withLock } from '../../src/install/lock.js';
import { sandbox } from '../support/sandbox.js';

test('of many that find the lock of a killed process, one holds it at a time', async () => {
  const box = sandbox();
  const contend = async (_, round) => {
    const path = box.path(`file-${round}`);
    fs.mkdirSync(`${path}.lock`);
    fs.utimesSync(`${path}.lock`, 1, 1);
    let holders = 0;
    const hold = async () => {
      holders++;
      await sleep(5);
      return holders--;
    };
    // Each starts one file operation after the last, so that one looks at the lock while another replaces it.
    const turns = [];
    while (turns.length < 6) {
      turns.push(withLock(path, hold));
      await fs.promises.stat(box.path(''));
    }
    return Promise.all(turns);
  };
  const holdersSeen = await Promise.all(Array.from({ length: 20 }, contend));
  expect(new Set(holdersSeen.flat())).toEqual(new Set([1]));
  expect(fs.readdirSync(box.path('')).filter((name) => name.endsWith('.lock'))).toEqual([]);
});
