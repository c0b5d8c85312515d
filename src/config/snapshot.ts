import type { Diagnostic } from '../protocol/diagnostic.js';
import { type Hook, inConfigurationOrder, type Plugin } from '../protocol/hook.js';
import { deepFreeze } from '../protocol/json.js';
import type { Policy } from '../protocol/policy.js';
import { type FileContent, type ReadFile, readConfigFile } from './files.js';
import { mergePolicy } from './merge-policy.js';
import type { Problem } from './parse-hooks.js';
import { findPlaces, type PlaceOptions, type Places } from './places.js';
import { loadPlugins } from './plugins/load-plugins.js';
import { findSettings, loadSettings, type SettingsKind, type SourceOptions } from './settings.js';
import { mergeEnv } from './settings-env.js';

export interface ConfigOptions extends PlaceOptions {
  sources?: SourceOptions;
  /** Settings on top of the others, as `--settings` gives them: a path, JSON text or an object. */
  settings?: string | object;
  pluginDirs?: readonly string[];
  /** Keeps the valid entries of a damaged file, where Claude Code drops them all. */
  salvage?: boolean;
}

/** The merged configuration. It is frozen, and never changes. */
export interface Snapshot {
  readonly places: Readonly<Places>;
  /** In configuration order, with those that policy forbids. */
  readonly hooks: readonly Hook[];
  readonly policy: Readonly<Policy>;
  /** What `env` in settings adds to the environment of hooks. */
  readonly env: Readonly<Record<string, string>>;
  readonly plugins: readonly Plugin[];
  /** The settings files that were looked for, whether or not they exist. */
  readonly settingsFiles: readonly { kind: SettingsKind; file: string }[];
  readonly problems: readonly Problem[];
  readonly diagnostics: readonly Diagnostic[];
}

const CONTENTS = new WeakMap<Snapshot, ReadonlyMap<string, FileContent>>();

export function loadSnapshot(options: ConfigOptions, readFile: ReadFile = readConfigFile): Snapshot {
  const { sources = {}, pluginDirs = [], salvage = false } = options;
  const contents = new Map<string, FileContent>();
  const read: ReadFile = (file) => {
    if (!contents.has(file)) contents.set(file, readFile(file));
    return contents.get(file);
  };
  const places = findPlaces(options);
  const found = findSettings(places, sources, options.settings);
  const settings = found.map((source) => loadSettings(source, read, salvage));
  const env = mergeEnv(settings);
  const fromPlugins = loadPlugins({
    places,
    settings,
    read,
    salvage,
    env: { ...(options.env ?? process.env), ...env },
    pluginDirs,
    includesInstalled: sources.plugins !== false,
  });
  const problems = [...settings, fromPlugins].flatMap((loaded) => loaded.problems);

  const snapshot: Snapshot = deepFreeze({
    places,
    hooks: inConfigurationOrder([fromPlugins, ...settings].flatMap((loaded) => loaded.hooks)),
    policy: mergePolicy(settings),
    env,
    plugins: fromPlugins.plugins,
    settingsFiles: found.filter(({ content }) => content === undefined).map(({ kind, file }) => ({ kind, file })),
    problems,
    diagnostics: problems.map(({ diagnostic }) => diagnostic),
  });
  CONTENTS.set(snapshot, contents);
  return snapshot;
}

/** Takes in the change to one file and no other, so that a change that was refused stays out. */
export function reloadFile(options: ConfigOptions, snapshot: Snapshot, changed: string, kind: SettingsKind): Snapshot {
  const known = CONTENTS.get(snapshot);
  return loadSnapshot(options, (file) => {
    const content = file !== changed && known?.has(file) ? known.get(file) : readConfigFile(file);
    return content === undefined && file === changed && kind === 'flag' ? '' : content;
  });
}

/** Whether the file on disk differs from what the snapshot was loaded from. */
export function hasChanged(snapshot: Snapshot, file: string): boolean {
  return CONTENTS.get(snapshot)?.get(file) !== readConfigFile(file);
}
