// Composes one case, without its `expect`, from independent choices.
import { chooseFileFault } from './damage.mjs';
import { chooseSwitch, chooseVariable } from './environment.mjs';
import { chooseEvent } from './events.mjs';
import { frontmatterSource } from './frontmatter.mjs';
import { chooseHooks } from './hooks.mjs';
import { chooseLayout, chooseLinks } from './layout.mjs';
import { choosePolicy } from './policy.mjs';
import { chooseCall } from './selection.mjs';
import { absolute } from './setup.mjs';

const MANAGED = ['managed', 'drop-in', 'later drop-in'];

/** Gives the case, the recipe that makes it again, and the kinds of source that hold its hooks. */
export function generate(choose) {
  const setup = chooseLayout(choose);
  const event = chooseEvent(choose, setup);
  if (event.name === 'PreToolUse') event.rules = chooseCall(choose, setup, event);
  // Where only `ran` is observed, a reply would show nothing, and an allow would let the call run.
  event.isSilent = setup.keys.observe === 'ran';

  const active = {};
  for (const kind of ['skill', 'agent']) {
    if (event[kind] && choose.yes(kind, 0.17)) active[kind] = frontmatterSource(choose, setup, kind, event);
  }
  event.inAgent = active.agent !== undefined;
  if (event.inAgent && event.input.agent_type) event.input.agent_type = active.agent.name;

  chooseVariable(choose, setup);
  if (!event.fragile) chooseSwitch(choose, setup, event);
  chooseHooks(choose, setup, event, active);
  if (!event.fragile) choosePolicy(choose, setup, event);
  if (event.name === 'WorktreeCreate') askThroughToolIfNeeded(setup, event);

  for (const step of setup.lastly) step();
  Object.assign(setup.files, Object.fromEntries(setup.settingsFiles));
  if (!event.fragile) chooseFileFault(choose, setup);
  setup.passFlagSettings(() => choose.yes('flagAsText', 0.4));
  if (!event.fragile) chooseLinks(choose, setup);

  const testCase = JSON.parse(JSON.stringify({ name: nameOf(choose.recipe), ...setup.toCase(event.input) }));
  return { testCase, recipe: choose.recipe, sources: [...setup.sources] };
}

/** Under --worktree the event fires before `env` and servers are there, and has no managed round. A tool asks for it then. */
function askThroughToolIfNeeded(setup, event) {
  const { project, root, main } = setup.layout;
  const hasManagedHook = MANAGED.some((kind) => setup.sources.has(kind));
  if (!setup.variable && !setup.files['server.mjs'] && !main && !hasManagedHook) return;
  setup.keys.via = 'tool';
  const checkout = main ?? [project, root].find((folder) => `${folder}/.git/HEAD` in setup.files);
  if (checkout) event.input.cwd = absolute(checkout);
}

function nameOf(recipe) {
  const parts = Object.entries(recipe).map(([name, label]) => (label === 'yes' ? name : `${name}=${label}`));
  return parts.join('; ') || 'plain';
}
