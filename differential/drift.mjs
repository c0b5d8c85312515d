// Records stored cases again, to show what a release of Claude Code does otherwise.
import { isDeepStrictEqual } from 'node:util';
import { TAKES } from './judge.mjs';

/** Gives the last recording if none of them is the stored one, else nothing. */
export async function driftOf({ expect, ...testCase }, record) {
  let recording;
  for (let take = 0; take < TAKES; take++) {
    recording = await record(testCase, take);
    if (isDeepStrictEqual(recording.expect, expect)) return undefined;
  }
  return recording;
}
