// Says whether Claude Code and the product agree on one case.
import { describeDifferences } from '../test/conformance/lib/play.mjs';
import { departuresBehind, upToHooks } from './departures.mjs';

export const TAKES = 3;

/** The product refuses to invoke a skill that is not there, where Claude Code says so and goes on without it. */
export async function playEvenWithoutSkill(testCase, play) {
  try {
    return await play(testCase);
  } catch (error) {
    if (error.cause?.rule !== 'unknown-skill') throw error;
    return play({ ...testCase, flags: testCase.flags.toSpliced(testCase.flags.indexOf('--skill'), 2) });
  }
}

/** `sides.record(testCase, take)` gives a recording, and `sides.play(testCase)` what the product did. */
export async function compare(testCase, sides, take = 0) {
  const recording = await sides.record(testCase, take);
  const { expect, failure, lacksAgent } = recording;
  let got;
  try {
    got = await sides.play(testCase);
  } catch (error) {
    if (error.cause?.rule === 'unknown-agent' && lacksAgent) return { kind: 'agreement', expect };
    return { kind: 'disagreement', expect, differences: [`Hookwright gave ${error.message}`] };
  }
  // Claude Code never comes to the event, so all that can be asked is that none of the agent's hooks ran.
  if (lacksAgent && !got.sources.includes('agent')) return { kind: 'agreement', expect };
  const differences = failure
    ? [`Claude Code gave ${failure}`]
    : describeDifferences(upToHooks(testCase, expect, got), got);
  if (differences.length === 0) return { kind: 'agreement', expect };
  const departures = await departuresBehind({ testCase, ...recording, got }, sides.play);
  return { kind: departures ? 'departure' : 'disagreement', expect, differences, departures };
}

/** A disagreement is a race only if Claude Code, asked again, does just what the product did the first time. */
export async function judge(testCase, sides) {
  let played;
  const playOnce = (candidate) => {
    if (candidate !== testCase) return sides.play(candidate);
    played ??= sides.play(testCase);
    return played;
  };
  const compareTake = (take) => compare(testCase, { ...sides, play: playOnce }, take);
  const first = await compareTake(0);
  if (first.kind !== 'disagreement') return first;
  for (let take = 1; take < TAKES; take++) {
    if ((await compareTake(take)).kind !== 'disagreement') return { ...first, kind: 'race' };
  }
  return first;
}
