import { resolve } from 'node:path';
import type { Hook, Plugin } from '../../protocol/hook.js';
import type { Problem } from '../parse-hooks.js';
import type { Environment } from '../places.js';
import { findInstalledPlugins, type PluginFolder } from './installed-plugins.js';
import { loadPlugin, type PluginContext } from './plugin.js';

export interface PluginSearch extends PluginContext {
  /** The host's environment, with `env` from settings on top. */
  env: Environment;
  pluginDirs: readonly string[];
  /** False leaves out all but `pluginDirs`. */
  includesInstalled: boolean;
}

/** Finds every plugin that is on, and loads its hooks. */
export function loadPlugins(search: PluginSearch): { plugins: Plugin[]; hooks: Hook[]; problems: Problem[] } {
  const { settings, places, read, pluginDirs } = search;
  const installed = search.includesInstalled
    ? findInstalledPlugins(settings, places, read)
    : { folders: [], problems: [] };
  const folders: PluginFolder[] = [...installed.folders, ...pluginDirs.map((folder) => ({ root: resolve(folder) }))];
  const loaded = folders
    .filter(({ root }, index) => folders.findIndex((other) => other.root === root) === index)
    .map((folder) => loadPlugin(folder, search));
  return {
    plugins: loaded.flatMap(({ plugin }) => plugin ?? []),
    hooks: loaded.flatMap(({ hooks }) => hooks),
    problems: [installed, ...loaded].flatMap(({ problems }) => problems),
  };
}
