import { join, resolve } from 'node:path';
import { diagnose, type Location, locate } from '../../protocol/diagnostic.js';
import { isObject, type JsonObject, valueAt } from '../../protocol/json.js';
import { isDocument } from '../document.js';
import type { ReadFile } from '../files.js';
import type { Problem } from '../parse-hooks.js';
import { findGitRoot, type Places } from '../places.js';
import { readJsonDocument, type Settings } from '../settings.js';

export interface PluginFolder {
  root: string;
  /** Absent for a folder given directly, which is named by its manifest. */
  id?: string;
  enabledByPolicy?: boolean;
  /** The setting that turned it on. */
  enabledAt?: Location;
}

type ReadObject = (file: string) => JsonObject | undefined;

/** The folders of the plugins that the merged settings turn on. */
export function findInstalledPlugins(
  settings: readonly Settings[],
  places: Places,
  read: ReadFile,
): { folders: PluginFolder[]; problems: Problem[] } {
  const folders: PluginFolder[] = [];
  const problems: Problem[] = [];
  const objects = new Map<string, JsonObject | undefined>();
  const readObject: ReadObject = (file) => {
    if (!objects.has(file)) {
      const document = readJsonDocument(file, read);
      if (document && !isDocument(document)) problems.push({ diagnostic: document });
      objects.set(file, document && isDocument(document) ? document.value : undefined);
    }
    return objects.get(file);
  };

  for (const [id, { kind, accepted }] of enabledPlugins(settings)) {
    const enabledAt = accepted?.document.locate(['enabledPlugins', id]) ?? {};
    const root = marketplaceFolder(id, places, readObject) ?? installedFolder(id, places, readObject);
    if (root) {
      folders.push({ id, root, enabledAt, enabledByPolicy: kind === 'managed' });
    } else {
      const message = `The plugin ${id} is enabled but not installed for this project, so its hooks do not run.`;
      problems.push({
        diagnostic: locate(
          diagnose('warning', 'plugin-not-installed', message, 'Install it, or remove the entry.'),
          enabledAt,
        ),
      });
    }
  }
  return { folders, problems };
}

/** Each enabled plugin with the settings that had the last word on it. */
function enabledPlugins(settings: readonly Settings[]): Map<string, Settings> {
  const enabled = new Map<string, Settings>();
  for (const source of settings) {
    for (const [id, isOn] of Object.entries(source.accepted?.switches.enabledPlugins ?? {})) {
      if (isOn === true) enabled.set(id, source);
      else enabled.delete(id);
    }
  }
  return enabled;
}

function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** A marketplace that is a directory serves its plugins in place. */
function marketplaceFolder(id: string, { userDir }: Places, readObject: ReadObject): string | undefined {
  const at = id.lastIndexOf('@');
  const marketplace = readObject(join(userDir, 'plugins', 'known_marketplaces.json'))?.[id.slice(at + 1)];
  const folder = valueAt(marketplace, 'source.path');
  if (valueAt(marketplace, 'source.source') !== 'directory' || typeof folder !== 'string') return undefined;
  const catalogue = readObject(join(folder, '.claude-plugin', 'marketplace.json'));
  const source = objectsIn(catalogue?.plugins).find((entry) => entry.name === id.slice(0, at))?.source;
  return typeof source === 'string' ? resolve(folder, source) : undefined;
}

function installedFolder(id: string, { userDir, projectDir }: Places, readObject: ReadObject): string | undefined {
  const plugins = readObject(join(userDir, 'plugins', 'installed_plugins.json'))?.plugins;
  const installs = objectsIn(isObject(plugins) ? plugins[id] : undefined);
  const ours = [projectDir, findGitRoot(projectDir)];
  const install =
    installs.find(({ projectPath }) => typeof projectPath === 'string' && ours.includes(resolve(projectPath))) ??
    installs.find(({ projectPath }) => projectPath === undefined);
  return typeof install?.installPath === 'string' ? resolve(install.installPath) : undefined;
}
