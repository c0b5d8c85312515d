// The first question: can the guard ever block?
import { EVENTS } from '../../../protocol/events.js';
import type { JsonObject } from '../../../protocol/json.js';
import type { Trial } from '../findings.js';
import { matchValues, ordinaryFields } from '../inputs.js';
import type { Rig } from '../rig.js';
import { type Attempt, aboutNewFile, combinations, inOtherField, type Material, singles, toCase } from './attempts.js';
import { BUDGETS, Budget } from './budget.js';
import type { GuardCode } from './code.js';
import { sortFields } from './fields.js';
import { narrow } from './narrow.js';
import { refuses, saidIn } from './refusal.js';
import { interleave } from './texts.js';

const MOST_TOOLS = 5;
const MOST_BLOCKS = 5;
/** So many texts are tried alone before any are combined. */
const FIRST_SINGLES = 30;

export interface Search {
  material: Material;
  /** An ordinary event for each tool that was tried. */
  bases: JsonObject[];
  /** Every run that was made. */
  trials: Trial[];
  /** Inputs that block, each with no more changes than it needs. */
  blocks: Trial[];
  budget: Budget;
}

export function ordinaryEvents({ hook, projectDir }: Rig, code: GuardCode): JsonObject[] {
  const values = matchValues(hook, code.source.includes('tool_name') ? code.texts : []);
  const isNamed = (value: string): boolean => code.source.split(/[^\w-]+/).includes(value);
  const namedFirst = [...values.filter(isNamed), ...values.filter((value) => !isNamed(value))];
  const chosen = EVENTS[hook.event].tool ? namedFirst.slice(0, MOST_TOOLS) : values.slice(0, 1);
  return chosen.map((value) => aboutNewFile(ordinaryFields(hook, value, { projectDir, cwd: projectDir })));
}

export async function searchForBlocks(rig: Rig, code: GuardCode): Promise<Search> {
  const material = { hook: rig.hook, projectDir: rig.projectDir, texts: code.texts };
  const bases = ordinaryEvents(rig, code);
  const search: Search = { material, bases, trials: [], blocks: [], budget: new Budget(BUDGETS.search) };
  const results = new Map<string, Trial | undefined>();
  const tryOnce = async (attempt: Attempt): Promise<Trial | undefined> => {
    const probeCase = toCase(material, attempt);
    const key = JSON.stringify(probeCase.fields);
    if (!results.has(key)) {
      const trial = await search.budget.run(rig, probeCase);
      results.set(key, trial);
      if (trial) search.trials.push(trial);
    }
    const trial = results.get(key);
    return trial && refuses(trial) ? trial : undefined;
  };

  const forEachTool = (make: (base: JsonObject) => Attempt[]): Attempt[] => interleave(bases.map(make));
  const alone = forEachTool((base) => [
    ...(base === bases[0] ? [] : [{ base, changes: [] }]),
    ...singles(material, base),
  ]);
  const inOtherFields = forEachTool((base) =>
    interleave(sortFields(code.fields, code.source, base).other.map((path) => inOtherField(material, base, path))),
  );
  const combined = forEachTool((base) => combinations(material, base));
  const simple = new Set(alone);
  const later = interleave([combined, inOtherFields, alone.slice(FIRST_SINGLES)]);

  const blocking = new Set<JsonObject>();
  const refusedWhole = new Set<JsonObject>();
  let unreached = code.messages;
  for (const attempt of [...alone.slice(0, FIRST_SINGLES), ...later]) {
    const isEnough = search.blocks.length >= MOST_BLOCKS;
    if ((isEnough && unreached.length === 0) || search.budget.ranOut) break;
    const isNeedless =
      refusedWhole.has(attempt.base) || (unreached.length === 0 && blocking.has(attempt.base) && !simple.has(attempt));
    const trial = !isNeedless && (await tryOnce(attempt));
    if (!trial) continue;
    const before = unreached.length;
    unreached = unreached.filter((message) => !saidIn(trial).includes(message));
    const isNews = unreached.length < before || !blocking.has(attempt.base) || simple.has(attempt);
    if (isEnough || !isNews) continue;
    blocking.add(attempt.base);
    if (attempt.changes.length === 0) refusedWhole.add(attempt.base);
    const narrowed = await narrow(attempt, trial, tryOnce);
    if (!search.blocks.includes(narrowed)) search.blocks.push(narrowed);
  }
  return search;
}
