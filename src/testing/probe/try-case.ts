import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { isWithin } from '../../common/paths.js';
import type { Session } from '../../engine/session.js';
import type { EventName } from '../../protocol/events.js';
import type { Hook } from '../../protocol/hook.js';
import type { FireInput } from '../../protocol/inputs.js';
import { isObject, type JsonObject } from '../../protocol/json.js';
import { runOnly } from '../selection.js';
import { placeFile } from '../workspace/copy-project.js';
import { isFileField, type ProbeCase } from './cases.js';
import type { Trial } from './findings.js';

/** The hook under probe, as the copy of the project knows it. */
export interface Target {
  event: EventName;
  isIt(hook: Hook): boolean;
  /** How long it may take. */
  seconds: number;
}

/** Runs the target alone on one case, in a fresh session. Gives the reason instead when the case does not select it. */
export async function tryCase(session: Session, target: Target, { name, fields }: ProbeCase): Promise<Trial | string> {
  const { event, isIt, seconds } = target;
  runOnly(session, isIt);
  const plan = session.plan(event, fields as FireInput);
  const { run, skipped } = plan;
  if (run.length === 0)
    return skipped.find(({ hook }) => isIt(hook))?.reason ?? "it is tied to the project's path, and so not in a copy";
  provideFiles(fields, session.cwd);

  let outlasted: number | undefined;
  const timer = setTimeout(() => {
    outlasted = seconds;
    void session.close();
  }, seconds * 1000);
  const outcome = await session.fire(event, fields as FireInput);
  const [background] = await session.drainBackground();
  clearTimeout(timer);
  const ofPlan = new Set(plan.diagnostics.map(({ rule }) => rule));
  const diagnostics = (background ?? outcome).diagnostics.filter(({ rule }) => !ofPlan.has(rule));
  return { name, fields, outcome, run: background?.run ?? outcome.hooks[0], diagnostics, outlasted };
}

/** In a real event the file that a tool works on is there. */
function provideFiles(fields: JsonObject, copy: string): void {
  for (const [key, value] of Object.entries(fields)) {
    if (isObject(value) || Array.isArray(value)) provideFiles({ ...value }, copy);
    if (!isFileField(key) || typeof value !== 'string' || value.startsWith('~') || existsSync(value)) continue;
    if (isWithin(resolve(value), copy)) placeFile(copy, relative(copy, value), '');
  }
}
