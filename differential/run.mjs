#!/usr/bin/env node
// Compares the product with Claude Code on generated cases. See README.md.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, program } from 'commander';
import pMap from 'p-map';
import { hasLoopbackAlone, requireIsolation, runIsolated } from '../test/conformance/lib/isolation.mjs';
import { observe } from '../test/conformance/lib/observe.mjs';
import { play, throughCli } from '../test/conformance/lib/play.mjs';
import { caseFiles, readCases } from '../test/conformance/lib/sandbox.mjs';
import { driftOf } from './drift.mjs';
import { Choices } from './generator/choices.mjs';
import { generate } from './generator/generate.mjs';
import { compare, judge, playEvenWithoutSkill } from './judge.mjs';
import { Recordings } from './recordings.mjs';
import { installedRelease, RECORDED_RELEASE } from './release.mjs';
import { shrink } from './shrink.mjs';
import { summarize } from './summary.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const options = program
  .name('npm run differential --')
  .option('--seed <n>', 'which series of cases', wholeNumber, 1)
  .option('--count <n>', 'how many cases', wholeNumber, 100)
  .option('--only <n,...>', 'only the cases with these numbers', (text) => text.split(',').map(wholeNumber))
  .option('--focus <pattern>', 'vary only the choices whose names match', (text) => new RegExp(text))
  .option('--no-shrink', 'print disagreements as they were generated')
  .option('--recordings <file>', 'keep recordings here, and use those that it has')
  .option('--found <file>', 'append the cases that disagree here, instead of printing them')
  .option('--drift [files...]', 'record the stored cases again, as is done when the release differs')
  .option('--no-drift', 'leave the stored cases alone')
  .option('--cli <file>', 'the build to test', here('../dist/cli.js'))
  .option('--jobs <n>', 'how many cases at once', wholeNumber, 2)
  .parse()
  .opts();

if (!hasLoopbackAlone()) process.exit(runIsolated(here('run.mjs'), process.argv.slice(2)));
requireIsolation('Set CLAUDE_BIN to a Claude Code that is installed outside this project: see differential/README.md.');

const release = await installedRelease();
const recordings = new Recordings({ observe, release, file: options.recordings });
const sides = {
  record: (testCase, take) => recordings.of(testCase, take),
  play: (testCase) => playEvenWithoutSkill(testCase, (played) => play(played, throughCli(options.cli))),
};
const inParallel = (items, work) => pMap(items, work, { concurrency: options.jobs });

function show(label, { testCase, differences }) {
  console.log([`${label}: ${testCase.name}`, ...differences].join('\n  '));
}

function printCase({ testCase, expect }) {
  const line = JSON.stringify({ ...testCase, expect });
  if (options.found) fs.appendFileSync(options.found, `${line}\n`);
  else console.log(line);
}

async function tryCase(index) {
  const generated = generate(Choices.seeded(options.seed, index, options.focus));
  const result = { index, ...generated, ...(await judge(generated.testCase, sides)) };
  if (result.kind === 'race') show(`RACE ${index}`, result);
  if (result.kind === 'disagreement') show(`DISAGREES ${index}`, result);
  return result;
}

/** Shrinking on one recording a step is cheap, but may end on a race. Then every step is judged in full. */
async function shrunk(result) {
  for (const decide of [compare, judge]) {
    const small = await shrink(result, async (testCase) => (await decide(testCase, sides)).kind === 'disagreement');
    const verdict = await judge(small.testCase, sides);
    if (verdict.kind === 'disagreement') return { ...result, ...small, ...verdict };
  }
  return result;
}

async function countDisagreements() {
  const results = await inParallel(options.only ?? Array.from({ length: options.count }).keys(), tryCase);
  const disagreements = results.filter(({ kind }) => kind === 'disagreement');
  await inParallel(disagreements, async (result) => {
    if (!options.shrink) return printCase(result);
    const small = await shrunk(result);
    show(`SHRUNK ${result.index}`, small);
    printCase(small);
  });
  console.log(`\n${summarize(results)}`);
  return disagreements.length;
}

async function countDrift() {
  const stored = [
    ...caseFiles(new URL('../test/conformance/cases', import.meta.url)),
    here('../test/conformance/unscored.jsonl'),
  ];
  const cases = readCases(Array.isArray(options.drift) ? options.drift : stored);
  let drifted = 0;
  await inParallel(cases, async (testCase) => {
    const now = await driftOf(testCase, sides.record);
    if (!now) return;
    drifted++;
    const differences = [`was ${JSON.stringify(testCase.expect)}`, `now ${now.failure ?? JSON.stringify(now.expect)}`];
    show('DRIFT', { testCase, differences });
  });
  console.log(`${drifted} of ${cases.length} stored cases have drifted since ${RECORDED_RELEASE}`);
  return drifted;
}

console.log(`Claude Code ${release}, seed ${options.seed}`);
let faults = await countDisagreements();
if (options.drift ?? release !== RECORDED_RELEASE) faults += await countDrift();
console.log(`${recordings.made} new recordings, ${Math.round(process.uptime())} s`);
process.exitCode = faults ? 1 : 0;
