import { type Component, loadComponent } from '../../config/components.js';
import { isDocument, parseJsonDocument } from '../../config/document.js';
import { type FileContent, readConfigFile } from '../../config/files.js';
import { parseFrontmatter } from '../../config/frontmatter.js';
import type { Origin } from '../../config/parse-hooks.js';
import type { HookFile, Sources } from './setup.js';

export type Loaded = Pick<Sources, 'files' | 'loading'>;

/** None when the file is absent or broken, which the engine's loader reports. */
export function jsonFile(
  file: string,
  origin: Origin,
  projectDir: string,
  text: FileContent = readConfigFile(file),
): HookFile[] {
  if (typeof text !== 'string') return [];
  const document = parseJsonDocument(file, text);
  return isDocument(document) ? [{ file, text, format: 'json', document, origin, projectDir }] : [];
}

export async function componentFile(component: Component, projectDir: string): Promise<Loaded> {
  const { file, ...origin } = component;
  const text = readConfigFile(file);
  // Most skills and agents have no hooks, and then their frontmatter is none of our business.
  if (typeof text === 'string' && !/\bhooks?["']?\s*:/i.test(text)) return { files: [], loading: [] };
  const { problems } = await loadComponent(component);
  const document = typeof text === 'string' ? await parseFrontmatter(file, text) : undefined;
  if (typeof text !== 'string' || !document || !isDocument(document))
    return { files: [], loading: problems.map(({ diagnostic }) => diagnostic) };
  return {
    files: [{ file, text, format: 'frontmatter', document, origin, projectDir }],
    loading: problems.map(({ diagnostic }) => diagnostic),
  };
}

export function joinLoaded(parts: readonly Loaded[]): Loaded {
  return { files: parts.flatMap(({ files }) => files), loading: parts.flatMap(({ loading }) => loading) };
}
