import { basename, join, resolve } from 'node:path';
import { isWithin } from '../../common/paths.js';
import { type Diagnostic, diagnose, locate } from '../../protocol/diagnostic.js';
import type { Hook, Plugin } from '../../protocol/hook.js';
import { isObject, valueAt } from '../../protocol/json.js';
import { type Document, isDocument, type Path } from '../document.js';
import { isFolder, type ReadFile } from '../files.js';
import { applyDamage, type Origin, type ParsedHooks, type Problem, parseHooks } from '../parse-hooks.js';
import type { Places } from '../places.js';
import { dropsEverything, readJsonDocument, type Settings, strayEvents } from '../settings.js';
import type { PluginFolder } from './installed-plugins.js';

export interface PluginContext {
  places: Places;
  settings: readonly Settings[];
  read: ReadFile;
  salvage: boolean;
}

export interface LoadedPlugin {
  plugin?: Plugin;
  hooks: Hook[];
  problems: Problem[];
}

export function loadPlugin(folder: PluginFolder, { places, settings, read, salvage }: PluginContext): LoadedPlugin {
  const { root } = folder;
  if (!isFolder(root)) {
    const diagnostic = diagnose(
      'error',
      'missing-plugin',
      `The plugin folder ${root} does not exist, so its hooks do not run.`,
      'Check the path, or install the plugin again.',
    );
    return { hooks: [], problems: [{ diagnostic: locate(diagnostic, folder.enabledAt ?? { file: root }) }] };
  }
  const manifest = readJsonDocument(join(root, '.claude-plugin', 'plugin.json'), read);
  if (manifest && !isDocument(manifest)) return { hooks: [], problems: [dropsEverything(manifest, 'plugin')] };

  const name = typeof manifest?.value.name === 'string' ? manifest.value.name : basename(root);
  const id = folder.id ?? `${name}@inline`;
  const plugin: Plugin = {
    id,
    root,
    dataDir: join(places.userDir, 'plugins', 'data', id.replace(/[^A-Za-z0-9_-]/g, '-')),
    options: pluginOptions(id, settings),
    enabledByPolicy: folder.enabledByPolicy ?? false,
    parts: {
      skills: [join(root, 'skills')],
      commands: [join(root, 'commands')],
      agents: [join(root, 'agents')],
      mcpServers: [{ file: join(root, '.mcp.json'), path: [] }],
    },
  };
  const origin: Origin = { kind: 'plugin', name, plugin };
  const usualFile = join(root, 'hooks', 'hooks.json');
  const parts = [hooksInFile(usualFile, origin, read) ?? nothingBut()];
  if (manifest) parts.push(...hooksInManifest(manifest, root, usualFile, origin, read));
  const { hooks, problems } = applyDamage(parts, 'plugin', salvage);
  return { plugin, hooks, problems };
}

function nothingBut(...diagnostics: Diagnostic[]): ParsedHooks {
  return { hooks: [], damage: [], problems: diagnostics.map((diagnostic) => ({ diagnostic })) };
}

function hooksInFile(file: string, origin: Origin, read: ReadFile): ParsedHooks | undefined {
  const document = readJsonDocument(file, read);
  if (!document) return undefined;
  if (!isDocument(document)) return nothingBut(dropsEverything(document).diagnostic);
  const parsed = parseHooks(document, ['hooks'], document.value.hooks, origin);
  return { ...parsed, problems: [...parsed.problems, ...strayEvents(document)] };
}

/** The manifest's `hooks` is a path, a map of events, or a list of either. */
function hooksInManifest(
  manifest: Document,
  root: string,
  usualFile: string,
  origin: Origin,
  read: ReadFile,
): ParsedHooks[] {
  const { hooks } = manifest.value;
  const entries: [Path, unknown][] = Array.isArray(hooks)
    ? hooks.map((entry, index) => [['hooks', index], entry])
    : [[['hooks'], hooks]];
  const seen = new Set([usualFile]);
  return entries.map(([path, entry]) => {
    if (typeof entry !== 'string') return parseHooks(manifest, path, entry, origin);
    const refuse = (message: string, fix: string): ParsedHooks =>
      nothingBut(locate(diagnose('error', 'missing-file', message, fix), manifest.locate(path)));
    const file = resolve(root, entry);
    if (!isWithin(file, root))
      return refuse(`${entry} lies outside the plugin, so its hooks do not run.`, 'Move it into the plugin.');
    if (seen.has(file)) return nothingBut();
    seen.add(file);
    return (
      hooksInFile(file, origin, read) ??
      refuse(`The hooks file ${entry} does not exist.`, "Give its path from the plugin's root.")
    );
  });
}

/** A repository's files cannot set options, since those end up in commands. A manifest's defaults do not reach hooks. */
function pluginOptions(id: string, settings: readonly Settings[]): Record<string, string> {
  const given = settings
    .filter(({ kind }) => kind === 'user' || kind === 'flag' || kind === 'managed')
    .map(({ accepted }) => valueAt(accepted?.switches.pluginConfigs?.[id], 'options'))
    .flatMap((options) => Object.entries(isObject(options) ? options : {}));
  return Object.fromEntries(given.filter(([, value]) => value !== null).map(([key, value]) => [key, asText(value)]));
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join(',');
  return isObject(value) ? JSON.stringify(value) : String(value);
}
