// Faults in entries and in whole files, and harmless oddities that look like faults.

const FINE = { type: 'command', command: 'true' };

const BAD_GROUPS = {
  'no command': { hooks: [{ type: 'command' }] },
  'no type': { hooks: [{ command: 'true' }] },
  'unknown type': { hooks: [{ type: 'script', command: 'true' }] },
  'empty command': { hooks: [{ type: 'command', command: '' }] },
  'timeout as text': { hooks: [{ ...FINE, timeout: '5' }] },
  'negative timeout': { hooks: [{ ...FINE, timeout: -1 }] },
  'async as text': { hooks: [{ ...FINE, async: 'yes' }] },
  'arguments as text': { hooks: [{ ...FINE, args: 'a' }] },
  'unknown shell': { hooks: [{ ...FINE, shell: 'zsh' }] },
  'rules in a list': { hooks: [{ ...FINE, if: ['Bash'] }] },
  'bad URL': { hooks: [{ type: 'http', url: 'nowhere' }] },
  'no prompt': { hooks: [{ type: 'prompt' }] },
  'null handler': { hooks: [null] },
  'handler as text': { hooks: ['true'] },
  'matchers in a list': { matcher: ['Bash'], hooks: [FINE] },
  'no handlers': { matcher: 'Bash' },
  'empty handlers': { hooks: [] },
  'handler without a group': FINE,
  'null group': null,
};

/** An invalid entry in the same source as a hook. */
export function chooseBadNeighbour(choose, { id, event, source, group }) {
  const bad = choose.maybe(`${id}.neighbour`, 0.07, BAD_GROUPS);
  if (bad === undefined) return;
  const under = choose.oneOf(`${id}.neighbour.under`, 0.7, {
    'the same event': event.name,
    'the same group': Array.isArray(bad?.hooks) && null,
    'a guard event': 'PermissionRequest',
    'another event': 'TeammateIdle',
    'an unknown event': 'BeforeTool',
  });
  if (under === null) group.hooks.push(...bad.hooks);
  else source.add(`${id}.neighbour`, under, bad);
}

const text = (settings) => JSON.stringify(settings, null, 2);

const FILE_FAULTS = {
  BOM: (settings) => `\uFEFF${text(settings)}`,
  CRLF: (settings) => text(settings).replaceAll('\n', '\r\n'),
  'unknown key': (settings) => ({ ...settings, colour: 'red' }),
  'hooks twice': (settings) => text(settings).replace('{', '{ "hooks": {},'),
  comment: (settings) => `// Ours\n${text(settings)}`,
  'trailing comma': (settings) => text(settings).replace(/\n}$/, ',\n}'),
  'cut off': (settings) => text(settings).slice(0, -1),
  empty: () => '',
  'in a list': (settings) => text([settings]),
  'event as an object': (settings) => ({ ...settings, hooks: { ...settings.hooks, TeammateIdle: {} } }),
  'env as a list': (settings) => ({ ...settings, env: ['A=1'] }),
  'disableAllHooks as text': (settings) => ({ ...settings, disableAllHooks: 'true' }),
  'another setting mistyped': (settings) => ({ ...settings, cleanupPeriodDays: 'soon' }),
};

/** Damages one of the settings files or of a plugin's hooks files. */
export function chooseFileFault(choose, setup) {
  const fault = choose.maybe('damage', 0.12, FILE_FAULTS);
  if (!fault) return;
  // Claude Code does not start with a damaged file behind --settings.
  const settings = [...setup.settingsFiles.keys()].filter((file) => file !== setup.pathOf('flag'));
  const candidates = [...settings, ...Object.keys(setup.files).filter((file) => file.endsWith('hooks/hooks.json'))];
  if (candidates.length === 0) return;
  const file = choose.oneOf('damage.file', 0.5, { first: candidates[0], last: candidates.at(-1) });
  setup.files[file] = fault(setup.files[file]);
}
