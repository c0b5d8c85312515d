// The hooks of a case, each in a source of its own choosing.
import { chooseBadNeighbour } from './damage.mjs';
import { chooseHandler } from './handlers.mjs';
import { pluginSource } from './plugins.mjs';
import { chooseMatcher, chooseRule } from './selection.mjs';
import { addGroup } from './setup.mjs';

/** How often the first hook, the second and so on are there. */
const PRESENCE = [1, 0.65, 0.4, 0.2];

function chooseSource(choose, setup, id, { skill, agent }) {
  const { root, main, isMoved } = setup.layout;
  const label = choose.weighted(`${id}.source`, {
    project: 18,
    user: 12,
    local: 10,
    flag: 7,
    managed: 7,
    'drop-in': 3,
    'later drop-in': 2,
    'hidden drop-in': 0.5,
    'user local': 1,
    home: isMoved && 5,
    root: root !== undefined && 8,
    'root local': root !== undefined && 15,
    main: main !== undefined && 8,
    'main local': main !== undefined && 20,
    plugin: 20,
    'second plugin': 4,
    skill: skill !== undefined && 90,
    agent: agent !== undefined && 90,
  });
  setup.sources.add(label);
  if (label.endsWith('plugin')) return pluginSource(choose, setup, label === 'plugin' ? 'kit' : 'box');
  const inSettings = { kind: 'settings', add: (_, event, group) => addGroup(setup.settings(label), event, group) };
  return { skill, agent }[label] ?? inSettings;
}

function place(choose, { id, event, source }, handler) {
  const matcher = chooseMatcher(choose, id, event);
  const group = { ...(matcher !== undefined && { matcher }), hooks: [handler] };
  source.add(id, event.name, group);
  if (!event.fragile) chooseBadNeighbour(choose, { id, event, source, group });
}

/** `active` has the sources of the skill and the agent, where there are any. */
export function chooseHooks(choose, setup, event, active) {
  for (const [index, chance] of PRESENCE.entries()) {
    const n = index + 1;
    const id = `hook${n}`;
    if (!choose.yes(id, chance)) continue;
    const hook = { id, n, event, source: chooseSource(choose, setup, id, active) };
    const rule = chooseRule(choose, id, event);
    const handler = { ...chooseHandler(choose, setup, hook), ...(rule !== undefined && { if: rule }) };
    place(choose, hook, handler);

    const change = choose.maybe(`${id}.twin`, 0.12, {
      same: {},
      'other status': { statusMessage: 'Again' },
      'fails closed': { onFailure: 'block' },
      'other timeout': { timeout: 45 },
      'other rule': { if: 'Bash(*)' },
    });
    if (!change) continue;
    const twinId = `${id}.twin`;
    place(
      choose,
      { id: twinId, event, source: chooseSource(choose, setup, twinId, active) },
      { ...handler, ...change },
    );
  }
}
