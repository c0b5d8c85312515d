// Turns the literals and patterns of a hook into values for the fields of an event.
import { extname, join, sep } from 'node:path';
import { isWithin } from '../../../common/paths.js';
import { WORD } from '../inputs.js';
import type { SlotKind } from '../slots.js';
import { fromBasic, regexExamples } from './regex-examples.js';

/** A string in a hook's code. A `text` may be handed to a matcher later, so it may be a pattern too. */
export interface Clue {
  text: string;
  kind: 'text' | 'glob' | 'regex';
  /** A part of it is computed at run time, and is missing here. */
  isPartial?: boolean;
}

const LONGEST_TEXT = 400;

/** A text for each clue, and then the other alternatives of each. */
export function textsOf(clues: readonly Clue[]): string[] {
  const lists = clues.map((clue) =>
    examplesOf(clue)
      .map(withoutKey)
      .filter((text) => text !== '' && text.length <= LONGEST_TEXT),
  );
  return [...new Set(interleave(lists))].filter((text) => !text.includes('\0'));
}

/** The first item of each list, then the second of each, and so on. */
export function interleave<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list.slice(index, index + 1))).flat();
}

/** Some hooks match the event's JSON as text, with a pattern that begins at the key of a field. */
function withoutKey(text: string): string {
  return /^"(?:command|file_path|content|prompt)" ?: ?"([^"]+)"?$/.exec(text)?.[1] ?? text;
}

function examplesOf({ text, kind }: Clue): string[] {
  if (kind === 'glob') return [globExample(text)];
  // Which dialect it is depends on an option of grep. The reading that does not fit only wastes a run.
  if (kind === 'regex') return [...regexExamples(text), ...regexExamples(fromBasic(text)), text];
  if (/\\[sbdw.]|\.[*+]|^\^|\$$|\[.+\]|\w\|\w|\(.*\|/.test(text)) return [...regexExamples(text), text];
  return text.includes('*') ? [globExample(text), text] : [text];
}

function globExample(glob: string): string {
  return glob
    .replace(/^\*+(?![.*])|(?<![/.*])\*+$/g, '')
    .replace(/[@+]?\(([^|()]*)\|[^()]*\)|\{([^,{}]*),[^{}]*\}/g, '$1$2')
    .replace(/\[\[:(?:space|blank):\]\]/g, ' ')
    .replace(/\\(.)|\[([^!^])[^\]]*\]|(\*+|\?)/g, (_, escaped?: string, first?: string, wild?: string) =>
      wild === undefined ? (escaped ?? first ?? '') : wild === '?' ? 'x' : WORD,
    );
}

/** Where a word begins: the root, the home folder, a folder above, or a variable that may be empty. */
const LEADS_OUTSIDE = /(?<![^\s"'`=<>({;&|,])(?:\/+|~\w*\/?|(?:\.\.(?![\w.])\/?)+|\$\{?HOME\}?\/?|\$\{?\w+\}?\/)/g;

export function leadsOutside(text: string): boolean {
  return text.search(LEADS_OUTSIDE) >= 0;
}

/** A hook may act on what it is given, so each path in a made-up text is moved into the copy. */
function confine(text: string, kind: SlotKind, projectDir: string): string {
  const isComment = (start: string): boolean => kind === 'text' && start === '//';
  return text
    .replace(LEADS_OUTSIDE, (start) => (isComment(start) ? start : join(projectDir, WORD) + sep))
    .replaceAll('/..', `/${WORD}`);
}

/** The values that put this text into a field of this kind. There is none where it makes no sense. */
export function valuesFor(kind: SlotKind, text: string, projectDir: string): string[] {
  if (kind === 'file' || kind === 'folder')
    return pathsFor(text.trim().replaceAll(' ', ''), kind)
      .map((path) => join(projectDir, path))
      .filter((path) => path !== projectDir && isWithin(path, projectDir));
  if (kind === 'url') return urlsFor(text.trim());
  const whole = /\s$/.test(text) ? text + WORD : text;
  return [confine(kind === 'command' ? whole.trimStart() : whole, kind, projectDir)];
}

/** Whether the text stands unchanged in a path that is made from it. */
export function fitsInPath(text: string): boolean {
  return pathsFor(text, 'file').length > 0;
}

/** Formatters put a path into a command line without care, so it has no character that a shell would act on. */
function pathsFor(text: string, kind: 'file' | 'folder'): string[] {
  const path = text.replace(/^(?:~|\$\{?\w+\}?)\//, '');
  if (!/^[\p{L}\p{N}_./@+-]+$/u.test(path)) return [];
  if (kind === 'folder') return [path];
  const file = `${WORD}.ts`;
  if (path.endsWith('/')) return [path + file];
  if (path.endsWith('.')) return [`${path}ts`];
  // Such as `.env`, which may be a name, an ending or a folder.
  if (/^[._][^/]+$/.test(path)) return [path, `src/${WORD}${path}`, `${path}/${file}`];
  return extname(path) ? [path] : [`${path}/${file}`, path, ...(/^\w{1,5}$/.test(path) ? [`src/${WORD}.${path}`] : [])];
}

function urlsFor(text: string): string[] {
  if (!/^[\w:/.?=%@+-]+$/.test(text) || text.startsWith('file:')) return [];
  if (/^https?:$/.test(text)) return [`${text}//example.com/`];
  if (text.includes('://')) return [text.endsWith('://') ? `${text}example.com/` : text];
  const isHost = /^[\w.-]+$/.test(text) && (text.includes('.') || text === 'localhost');
  return [isHost ? `https://${text.replace(/^\./, `${WORD}.`)}/` : `https://example.com/${text.replace(/^\//, '')}`];
}
