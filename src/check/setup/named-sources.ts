import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { isWithin } from '../../common/paths.js';
import { isFolder, readConfigFile } from '../../config/files.js';
import { findPlaces, type Places } from '../../config/places.js';
import { loadPlugin } from '../../config/plugins/plugin.js';
import { manifestOf } from '../../config/plugins/plugin-paths.js';
import { loadSettings, type SettingsKind } from '../../config/settings.js';
import { type ConfigOptions, loadSnapshot } from '../../config/snapshot.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import type { Plugin } from '../../protocol/hook.js';
import { findSources, pluginFiles } from './find-sources.js';
import { componentFile, joinLoaded, jsonFile, type Loaded } from './hook-file.js';
import type { Sources } from './setup.js';

const NO_SOURCES = { user: false, project: false, local: false, managed: false, plugins: false };

/** Just these files and folders, and what `--settings` and `--plugin-dir` name. Each is read as what its path makes it. */
export async function namedSources(paths: readonly string[], options: ConfigOptions): Promise<Sources> {
  const places = findPlaces(options);
  const named = new Set([...paths, ...(options.pluginDirs ?? [])].map((path) => resolve(path)));
  const flag = { ...options, sources: NO_SOURCES, pluginDirs: [], salvage: false };
  const { policy, diagnostics, settingsFiles } = await loadSnapshot(flag);
  const loaded = joinLoaded([
    ...(await Promise.all([...named].map((path) => loadPath(path, places, options)))),
    {
      files: settingsFiles.flatMap(({ kind, file }) => jsonFile(file, { kind }, places.projectDir)),
      loading: [...diagnostics],
    },
  ]);
  const files = [...new Map(loaded.files.map((file) => [file.file, file])).values()];
  return { places, policy, files, loading: loaded.loading };
}

async function loadPath(path: string, places: Places, options: ConfigOptions): Promise<Loaded> {
  if (!existsSync(path))
    throw new HookwrightError('missing-file', 'There is no such file or folder.', 'Check the path.', { file: path });
  if (basename(path) === 'hooks.ts' && /^(?:\.claude|hooks)$/.test(basename(dirname(path))))
    return loadFolder(basename(dirname(path)) === 'hooks' ? dirname(dirname(path)) : dirname(path), places, options);
  if (/\.(?:sh|bash|py|[cm]?[jt]s)$/.test(path)) {
    const fix = 'Name the settings file, skill or plugin that runs it.';
    throw new HookwrightError('usage', 'A script is checked with the event that it runs on.', fix, { file: path });
  }
  if (isFolder(path)) return loadFolder(path, places, options);
  const projectDir = projectOf(path, places);
  const root = pluginRootOf(path);
  const loaded = root === undefined ? undefined : loadPluginAt(root, places);
  if (path.endsWith('.md')) {
    const kind = basename(path) === 'SKILL.md' ? 'skill' : 'agent';
    return componentFile({ kind, name: basename(path), file: path, plugin: loaded?.plugin }, projectDir);
  }
  const isOurs = ({ file }: { file?: string }): boolean => file === path;
  if (loaded && (loaded.files.some(isOurs) || loaded.loading.some(isOurs)))
    return { files: loaded.files.filter(isOurs), loading: loaded.loading.filter(isOurs) };

  const kind = settingsKindOf(path, places);
  const unplaced = !/^(?:managed-)?settings\./.test(basename(path));
  return {
    files: jsonFile(path, { kind }, projectDir).map((file) => ({ ...file, unplaced })),
    loading: loadSettings({ kind, file: path }, readConfigFile, false).problems.map(({ diagnostic }) => diagnostic),
  };
}

async function loadFolder(folder: string, places: Places, options: ConfigOptions): Promise<Loaded> {
  if (existsSync(join(folder, 'SKILL.md'))) return loadPath(join(folder, 'SKILL.md'), places, options);
  const isPlugin =
    existsSync(manifestOf(folder)) ||
    ['hooks.json', 'hooks.ts'].some((name) => existsSync(join(folder, 'hooks', name)));
  const isProject = isFolder(join(folder, '.claude')) || basename(folder) === '.claude';
  if (!isPlugin && !isProject && !isFolder(join(folder, '.claude-plugin'))) {
    const message = 'This folder is not a project, a plugin or a skill.';
    throw new HookwrightError('usage', message, 'Name the files in it.', { file: folder });
  }
  const projectDir = isPlugin ? places.projectDir : basename(folder) === '.claude' ? dirname(folder) : folder;
  const { files, loading } = await findSources({
    ...options,
    projectDir,
    settings: undefined,
    sources: { ...NO_SOURCES, project: !isPlugin, local: !isPlugin },
    pluginDirs: isPlugin ? [folder] : [],
  });
  const isInside = ({ file }: { file?: string }): boolean => isWithin(file ?? '', folder);
  return { files: files.filter(isInside), loading: loading.filter(isInside) };
}

function loadPluginAt(root: string, places: Places): Loaded & { plugin?: Plugin } {
  const { plugin, problems } = loadPlugin(
    { root },
    { places, env: {}, settings: [], read: readConfigFile, salvage: false },
  );
  const files = plugin ? pluginFiles(plugin, places.projectDir) : [];
  return { plugin, files, loading: problems.map(({ diagnostic }) => diagnostic) };
}

function pluginRootOf(path: string): string | undefined {
  if (path.endsWith(`${sep}hooks${sep}hooks.json`)) return dirname(dirname(path));
  const folder = dirname(path);
  if (folder === path || basename(folder) === '.claude') return undefined;
  return existsSync(manifestOf(folder)) ? folder : pluginRootOf(folder);
}

/** A file under some project's `.claude` folder belongs to that project. */
function projectOf(file: string, { projectDir, userDir }: Places): string {
  const at = file.lastIndexOf(`${sep}.claude${sep}`);
  return at <= 0 || isWithin(file, userDir) ? projectDir : file.slice(0, at);
}

function settingsKindOf(file: string, { userDir, managedDir }: Places): SettingsKind {
  if (isWithin(file, managedDir)) return 'managed';
  if (dirname(file) === userDir) return 'user';
  if (basename(dirname(file)) !== '.claude') return 'flag';
  return basename(file) === 'settings.local.json' ? 'local' : 'project';
}
