// A server would save nothing if the team's command still started Node for each event. So that command first tests,
// in its shell, whether a resident hook does its work. Where the test fails, `other-wiring.ts` keeps handlers from running twice.

import { join } from 'node:path';
import { readText } from '../common/read-text.js';
import { hooksFolderOf } from './places.js';

/** Under `env` in the local settings. It proves that the agent has loaded them, for this project and these routes. */
export const TAKEOVER_VARIABLE = 'HOOKWRIGHT_RESIDENT';
/** On each resident hook. A variable may outlive its settings, so the test also looks for this mark in the file. */
export const TAKEOVER_HEADER = 'X-Hookwright-Replaces';

export function takeoverValue(wiringMark: string, projectDir: string): string {
  return `${wiringMark}:${projectDir}`;
}

export function markOfRoute(wiringMark: string, index: number): string {
  return `${wiringMark}-${index}`;
}

export function takeoverTest(wiringMark: string, routeMark: string): string {
  const isLoaded = `[ "$${TAKEOVER_VARIABLE}" = "${takeoverValue(wiringMark, '$CLAUDE_PROJECT_DIR')}" ]`;
  return `${isLoaded} && grep -qsw ${routeMark} "$CLAUDE_PROJECT_DIR/.claude/settings.local.json"`;
}

/** For the server: whether that test passes in a conversation, so that no other process will come for the event. */
export function hasTakenOver(routeMark: string, value: string | undefined, agentDir: string | undefined): boolean {
  const [wiringMark = ''] = routeMark.split('-');
  if (agentDir === undefined || value !== takeoverValue(wiringMark, agentDir)) return false;
  return readText(join(hooksFolderOf(agentDir), 'settings.json'))?.includes(` ${routeMark} `) ?? false;
}
