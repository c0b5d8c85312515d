import { listAgentNames } from '../../config/components.js';
import type { MatcherGroup, Sources } from './setup.js';

/** Reading every agent's frontmatter takes time, so it is left undone unless a matcher names agents. */
export async function findAgentNames({ places, plugins }: Sources, groups: readonly MatcherGroup[]): Promise<string[]> {
  const isNeeded = groups.some(({ facts, matcher }) => facts.match === 'agent_type' && matcher);
  return isNeeded ? listAgentNames({ places, plugins, settingsFiles: [] }) : [];
}
