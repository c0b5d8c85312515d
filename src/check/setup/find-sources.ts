import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { listComponents } from '../../config/components.js';
import { isDocument } from '../../config/document.js';
import { isFolder, readConfigFile } from '../../config/files.js';
import { findSettings, readJsonDocument } from '../../config/settings.js';
import { type ConfigOptions, loadSnapshot } from '../../config/snapshot.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import type { Plugin } from '../../protocol/hook.js';
import { valueAt } from '../../protocol/json.js';
import { componentFile, joinLoaded, jsonFile } from './hook-file.js';
import type { HookFile, Sources } from './setup.js';

export const manifestOf = (root: string): string => join(root, '.claude-plugin', 'plugin.json');

/** Everything that the engine would read, every skill and agent, and the plugins that the project itself publishes. */
export async function findSources(options: ConfigOptions): Promise<Sources> {
  const missing = options.pluginDirs?.find((folder) => !isFolder(folder));
  if (missing !== undefined)
    throw new HookwrightError('invalid-option', `The plugin folder ${missing} does not exist.`, 'Check --plugin-dir.');
  const pluginDirs = [...(options.pluginDirs ?? []), ...publishedPlugins(options.projectDir)];
  const snapshot = loadSnapshot({ ...options, pluginDirs, salvage: false });
  const { places, policy, plugins } = snapshot;
  const { projectDir } = places;

  const settings = findSettings(places, options.sources ?? {}, options.settings).flatMap(({ kind, file, content }) =>
    jsonFile(file, { kind }, projectDir, typeof content === 'object' ? JSON.stringify(content) : content),
  );
  const components = [...listComponents('skill', snapshot), ...listComponents('agent', snapshot)];
  const loaded = joinLoaded([
    { files: plugins.flatMap((plugin) => pluginFiles(plugin, projectDir)), loading: [...snapshot.diagnostics] },
    ...(await Promise.all(components.map((component) => componentFile(component, projectDir)))),
    { files: settings, loading: [] },
  ]);
  const read = new Set(
    [...snapshot.settingsFiles, ...components, ...loaded.files, ...loaded.loading].flatMap(({ file }) => file ?? []),
  );
  return { places, policy, ...loaded, surroundings: { plugins, read } };
}

/** The project when it is a plugin, and the plugins that its marketplace serves from its own folders. */
function publishedPlugins(projectDir: string): string[] {
  const catalogue = readJsonDocument(join(projectDir, '.claude-plugin', 'marketplace.json'), readConfigFile);
  const listed = catalogue && isDocument(catalogue) ? [catalogue.value.plugins].flat() : [];
  const folders = listed
    .map((plugin) => valueAt(plugin, 'source'))
    .filter((source) => typeof source === 'string')
    .map((source) => resolve(projectDir, source));
  return [...(existsSync(manifestOf(projectDir)) ? [projectDir] : []), ...folders.filter(isFolder)];
}

export function pluginFiles(plugin: Plugin, projectDir: string): HookFile[] {
  const origin = { kind: 'plugin', plugin } as const;
  const manifest = jsonFile(manifestOf(plugin.root), origin, projectDir);
  const named = [manifest[0]?.document.value.hooks].flat().filter((entry) => typeof entry === 'string');
  const paths = new Set(['hooks/hooks.json', ...named].map((path) => resolve(plugin.root, path)));
  return [...[...paths].flatMap((file) => jsonFile(file, origin, projectDir)), ...manifest];
}
