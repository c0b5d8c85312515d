// A plugin: how it is found, who turns it on, its manifest, and where it keeps its hooks.
import { absolute, addGroup } from './setup.mjs';

const WHEN = '2026-01-01T00:00:00.000Z';

const MANIFESTS = {
  plain: {},
  described: { version: '1.0.0', description: 'Tools', author: { name: 'Team' }, keywords: ['a'] },
  'unknown key': { colour: 'red' },
  'author as text': { author: 'Team' },
  'version as a number': { version: 1 },
  'keywords as text': { keywords: 'a' },
  'no name': { name: undefined },
  'name with a space': { name: 'my kit' },
  'commands without a dot': { commands: 'commands' },
  'missing agents': { agents: ['./nowhere.md'] },
  'off by default': { defaultEnabled: false },
  'missing dependency': { dependencies: ['absent'] },
  absent: null,
};

const ENABLING = {
  user: { user: true },
  project: { project: true },
  local: { local: true },
  flag: { flag: true },
  managed: { managed: true },
  nobody: {},
  off: { user: false },
  'off in the project': { user: true, project: false },
  'on again locally': { project: false, local: true },
  'off by policy': { user: true, managed: false },
  'forced on': { local: false, managed: true },
};

/** Gives the source of that name, and makes the plugin when it is first asked for. */
export function pluginSource(choose, setup, name) {
  if (!setup.plugins.has(name)) setup.plugins.set(name, makePlugin(choose, setup, name));
  return setup.plugins.get(name);
}

function makePlugin(choose, setup, name) {
  const files = {};
  const manifest = { name };
  const entry = { name, source: `./${name}` };
  const { id, folders, isListed } = chooseInstallation(choose, setup, name, entry);
  const fileAt = (file) => {
    files[file] ??= {};
    return files[file];
  };
  chooseOptions(choose, setup, { name, id, manifest });

  setup.lastly.push(() => {
    const more = choose.oneOf(`${name}.manifest`, 0.25, MANIFESTS);
    if (more) files['.claude-plugin/plugin.json'] = { ...manifest, ...more };
    files['README.md'] = '';
    for (const folder of folders)
      for (const [file, content] of Object.entries(files)) setup.files[`${folder}/${file}`] = content;
  });

  const namedInManifest = (value, file) => () => {
    manifest.hooks = value;
    return fileAt(file);
  };
  const inline = () => {
    if (typeof manifest.hooks !== 'object' || Array.isArray(manifest.hooks)) manifest.hooks = {};
    return manifest;
  };
  return {
    kind: 'plugin',
    name,
    folder: folders[0],
    addFile(file, content) {
      files[file] = content;
    },
    mcpConfig: () => fileAt('.mcp.json'),
    add(hookId, event, group) {
      const holder = choose.oneOf(`${hookId}.pluginFile`, 0.4, {
        default: () => fileAt('hooks/hooks.json'),
        manifest: inline,
        path: namedInManifest('./config/more.json', 'config/more.json'),
        list: namedInManifest(['./config/more.json'], 'config/more.json'),
        'default by name': namedInManifest('./hooks/hooks.json', 'hooks/hooks.json'),
        'beside a missing file': namedInManifest('./config/nowhere.json', 'hooks/hooks.json'),
        'unnamed file': () => fileAt('hooks/more.json'),
        'marketplace entry': isListed && (() => entry),
      })();
      addGroup(holder, event, group);
    },
  };
}

function chooseInstallation(choose, setup, name, entry) {
  const { project, config } = setup.layout;
  const kind = choose.weighted(`${name}.kind`, {
    flag: 25,
    'flag with a link': 4,
    git: 22,
    directory: 14,
    'declared in settings': 10,
    'user skills': 8,
    'project skills': 6,
    'moved cache': 4,
    seed: 4,
  });
  const enable = (id, chance, table) => {
    for (const [scope, value] of Object.entries(choose.oneOf(`${name}.enabled`, chance, table)))
      setup.extend(scope, 'enabledPlugins', { [id]: value });
  };
  const unlisted = (origin, folder) => {
    enable(`${name}@${origin}`, 0.25, { nobody: {}, ...ENABLING });
    return { id: `${name}@${origin}`, folders: [folder], isListed: false };
  };
  if (kind.endsWith('skills'))
    return unlisted('skills-dir', `${kind === 'user skills' ? config : `${project}/.claude`}/skills/${name}`);
  if (kind.startsWith('flag')) {
    if (kind !== 'flag') setup.links[`${name}-link`] = name;
    setup.flags.push('--plugin-dir', absolute(kind === 'flag' ? name : `${name}-link`));
    return unlisted('inline', name);
  }
  const market = `${name}-market`;
  const id = `${name}@${market}`;
  enable(id, 0.5, ENABLING);
  return { id, folders: addMarketplace(choose, setup, { name, kind, market, id, entry }), isListed: true };
}

/** Gives the folders that hold a copy of the plugin. */
function addMarketplace(choose, setup, { name, kind, market, id, entry }) {
  const { project, config } = setup.layout;
  const store = { 'moved cache': 'store', seed: 'seed' }[kind] ?? `${config}/plugins`;
  if (kind === 'moved cache') setup.env.CLAUDE_CODE_PLUGIN_CACHE_DIR = absolute(store);
  if (kind === 'seed') {
    setup.env.CLAUDE_CODE_PLUGIN_SEED_DIR = absolute(store);
    setup.keys.restart = true;
  }
  const isDirectory = kind === 'directory' || kind === 'declared in settings';
  const location = isDirectory ? market : `${store}/marketplaces/${market}`;
  const source = isDirectory
    ? { source: 'directory', path: absolute(location) }
    : { source: 'git', url: `{{HTTP}}/${market}.git` };
  Object.assign(
    entry,
    choose.maybe(`${name}.entry`, 0.2, {
      'not strict': { strict: false },
      versioned: { version: '1.0.0' },
      'off by default': { defaultEnabled: false },
      delisted: { name: 'other' },
      'author as text': { author: 'Team' },
    }),
  );
  setup.files[`${location}/.claude-plugin/marketplace.json`] = {
    name: market,
    owner: { name: 'Team' },
    plugins: [entry],
  };
  const policy = choose.maybe(`${name}.marketPolicy`, 0.15, {
    allowed: { strictKnownMarketplaces: [source] },
    'none allowed': { strictKnownMarketplaces: [] },
    blocked: { blockedMarketplaces: [source] },
  });
  if (policy) Object.assign(setup.settings('managed'), policy);

  if (kind === 'declared in settings') {
    setup.extend(
      choose.weighted(`${name}.declaredBy`, { user: 3, project: 2, local: 1, managed: 1 }),
      'extraKnownMarketplaces',
      { [market]: { source } },
    );
    return [`${location}/${name}`];
  }
  const known = `${store}/known_marketplaces.json`;
  setup.files[known] = {
    ...setup.files[known],
    [market]: { source, installLocation: absolute(location), lastUpdated: WHEN },
  };
  const cache = `${store}/cache/${market}/${name}/1.0.0`;
  if (kind !== 'seed') {
    const scope = choose.oneOf(`${name}.scope`, 0.3, {
      user: { scope: 'user' },
      project: { scope: 'project', projectPath: absolute(project) },
      local: { scope: 'local', projectPath: absolute(project) },
      'another project': { scope: 'project', projectPath: absolute('other') },
      managed: { scope: 'managed' },
    });
    const installed = `${store}/installed_plugins.json`;
    const record = { ...scope, installPath: absolute(cache), version: '1.0.0', installedAt: WHEN, lastUpdated: WHEN };
    setup.files[installed] = { version: 2, plugins: { ...setup.files[installed]?.plugins, [id]: [record] } };
  }
  return [cache, `${location}/${name}`];
}

function chooseOptions(choose, setup, { name, id, manifest }) {
  const option = choose.maybe(`${name}.option`, 0.3, {
    optional: {},
    required: { required: true },
    'with a default': { default: 'default' },
  });
  if (!option) return;
  manifest.userConfig = { who: { type: 'string', title: 'Who', description: 'Who', ...option } };
  const scopes = choose.oneOf(`${name}.optionSetBy`, 0.8, {
    nobody: [],
    user: ['user'],
    project: ['project'],
    flag: ['flag'],
    'user and local': ['user', 'local'],
    'user and managed': ['user', 'managed'],
  });
  for (const scope of scopes) setup.extend(scope, 'pluginConfigs', { [id]: { options: { who: scope } } });
}
