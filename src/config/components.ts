import { basename, dirname, join, resolve } from 'node:path';
import { HookwrightError } from '../protocol/diagnostic.js';
import { EVENTS, toEventName } from '../protocol/events.js';
import type { Plugin } from '../protocol/hook.js';
import { closestName } from '../protocol/text.js';
import { isDocument } from './document.js';
import { isFolder, listFolder, readConfigFile } from './files.js';
import { parseFrontmatter } from './frontmatter.js';
import { applyDamage, type LoadedHooks, parseHooks } from './parse-hooks.js';
import { dropsEverything, strayEvents } from './settings.js';
import type { Snapshot } from './snapshot.js';

export type ComponentKind = 'skill' | 'agent';

/** A skill or an agent: a Markdown file whose frontmatter may hold hooks. */
export interface Component {
  kind: ComponentKind;
  /** `plugin:name` for one that a plugin brings. */
  name: string;
  file: string;
  plugin?: Plugin;
}

/** The project's come first, then the user's, then those of plugins. */
export function listComponents(kind: ComponentKind, { places, plugins }: Snapshot): Component[] {
  const inFolder = (root: string, plugin?: Plugin): Component[] => {
    const folder = join(root, `${kind}s`);
    const prefix = plugin ? `${plugin.id.replace(/@[^@]*$/, '')}:` : '';
    return listFolder(folder)
      .map((entry) => (kind === 'skill' ? join(folder, entry, 'SKILL.md') : join(folder, entry)))
      .filter((file) => file.endsWith('.md') && listFolder(dirname(file)).includes(basename(file)))
      .map((file) => ({ kind, name: prefix + nameOf(kind, file), file, plugin }));
  };
  const roots = new Set([join(places.projectDir, '.claude'), places.userDir]);
  return [
    ...[...roots].flatMap((root) => inFolder(root)),
    ...plugins.flatMap((plugin) => inFolder(plugin.root, plugin)),
  ];
}

function nameOf(kind: ComponentKind, file: string): string {
  return kind === 'skill' ? basename(dirname(file)) : basename(file, '.md');
}

/** Finds one by the name of its file or folder, by the `name` in its frontmatter, or by path. */
export async function findComponent(kind: ComponentKind, nameOrPath: string, snapshot: Snapshot): Promise<Component> {
  const known = listComponents(kind, snapshot);
  if (/[\\/]|\.md$/.test(nameOrPath)) {
    const path = resolve(snapshot.places.projectDir, nameOrPath);
    const file = isFolder(path) ? join(path, 'SKILL.md') : path;
    if (readConfigFile(file) === undefined)
      throw new HookwrightError('missing-file', `The ${kind} file does not exist.`, 'Check the path.', { file });
    return known.find((component) => component.file === file) ?? { kind, name: nameOf(kind, file), file };
  }
  const named =
    known.find(({ name }) => name === nameOrPath) ?? known.find(({ file }) => nameOf(kind, file) === nameOrPath);
  if (named) return named;
  for (const component of known) {
    const text = readConfigFile(component.file);
    const document = typeof text === 'string' ? await parseFrontmatter(component.file, text) : undefined;
    if (document && isDocument(document) && document.value.name === nameOrPath)
      return { ...component, name: nameOrPath };
  }
  const meant = closestName(
    nameOrPath,
    known.map(({ name }) => name),
  );
  throw new HookwrightError(
    `unknown-${kind}`,
    `There is no ${kind} named "${nameOrPath}".`,
    meant ? `Did you mean ${meant}?` : `Put it under .claude/${kind}s, or give its path.`,
  );
}

export async function loadComponent({ kind, name, file, plugin }: Component, salvage = false): Promise<LoadedHooks> {
  const text = readConfigFile(file) ?? '';
  const document = typeof text === 'string' ? await parseFrontmatter(file, text) : text;
  if (!isDocument(document)) return { hooks: [], problems: [dropsEverything(document)], dropped: true };
  const loaded = applyDamage(
    [parseHooks(document, ['hooks'], document.value.hooks ?? undefined, { kind, name, plugin })],
    'file',
    salvage,
  );
  loaded.problems.push(...strayEvents(document));
  if (kind === 'skill') return loaded;
  return {
    ...loaded,
    hooks: loaded.hooks.map((hook) => ({ ...hook, event: toEventName(EVENTS[hook.event].inAgent ?? hook.event) })),
  };
}
