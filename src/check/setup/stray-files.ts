import { basename, join } from 'node:path';
import { listFolder } from '../../config/files.js';
import type { Places } from '../../config/places.js';
import { EVENT_NAMES } from '../../protocol/events.js';
import type { StrayFile } from './setup.js';

const CONFIGURATION = /\.(?:json[c5]?|ya?ml|toml)$/;
const NAMED_FOR_HOOKS = /^\.?(?:hooks?|settings(?:\.local)?|config)\.(?:json[c5]?|ya?ml|toml)$/i;
const KEPT_ASIDE = /example|sample|template|backup|\bbak\b|\bold\b|\borig\b|disabled|schema|fixture|scenario|test/i;

const IN_SETTINGS = 'Move them under "hooks" in .claude/settings.json.';
const IN_SKILL = 'A skill has its hooks in the frontmatter of skills/NAME/SKILL.md.';
const IN_COMPONENT = 'Only files under agents, commands and skills can have hooks in their frontmatter.';
const IN_PLUGIN = 'Move them to hooks/hooks.json, or name the file under "hooks" in .claude-plugin/plugin.json.';

const namesIn = (folder: string, pattern: RegExp): string[] =>
  listFolder(folder)
    .filter((name) => pattern.test(name) && !KEPT_ASIDE.test(name))
    .map((name) => join(folder, name));

const within = (folder: string, pattern: RegExp, fix: string): StrayFile[] =>
  namesIn(folder, pattern).map((file) => ({ file, fix }));

/** The files in the places that people take for a source of hooks, whatever they hold. Some may be real sources. */
export function findStrayFiles({ projectDir, homeDir, userDir }: Places, pluginRoots: readonly string[]): StrayFile[] {
  const inFolders = (pattern: RegExp): StrayFile[] =>
    namesIn(projectDir, pattern)
      .filter((folder) => basename(folder) !== '.claude')
      .flatMap((folder) => within(folder, NAMED_FOR_HOOKS, IN_SETTINGS));
  const templates = [...within(projectDir, /^settings(?:\.local)?\.json$/, IN_SETTINGS), ...inFolders(/^claude$/)];
  return [
    ...pluginRoots.flatMap(inPlugin),
    ...within(projectDir, /^(?:\.?claude(?:[.-](?:code|config|settings|hooks))*|\.mcp)\.json$/, IN_SETTINGS),
    ...within(projectDir, /^CLAUDE(?:\.local)?\.md$/, IN_COMPONENT),
    ...inFolders(/^\.(?:claude(?:[-_]?code)?|cluade|cladue)$/i),
    ...templates.map((stray) => ({ ...stray, mayBeTemplate: true })),
    ...within(homeDir, /^\.claude\.json$/, 'Move them under "hooks" in ~/.claude/settings.json.'),
    ...[join(projectDir, '.claude'), userDir].flatMap(inClaudeFolder),
  ];
}

function inPlugin(root: string): StrayFile[] {
  return [
    ...within(root, /^(?:hooks|plugin)\.json$/, IN_PLUGIN),
    ...within(join(root, 'hooks'), NAMED_FOR_HOOKS, IN_PLUGIN),
    ...within(join(root, 'hook'), NAMED_FOR_HOOKS, IN_PLUGIN),
    ...within(join(root, '.claude-plugin'), NAMED_FOR_HOOKS, IN_PLUGIN),
    ...within(join(root, '.claude-plugin', 'hooks'), CONFIGURATION, IN_PLUGIN),
    ...within(root, /^settings\.json$/, IN_PLUGIN).map((stray) => ({ ...stray, mayBeTemplate: true })),
  ];
}

function inClaudeFolder(folder: string): StrayFile[] {
  const skills = namesIn(join(folder, 'skills'), /./);
  return [
    ...within(folder, /^(?:[^.]|\.settings).*\.(?:json[c5]?|ya?ml|toml)$/, IN_SETTINGS),
    ...namesIn(folder, /^(?:hooks?|hooks\.d|settings|settings\.d|config|\.claude)$/).flatMap((inner) =>
      within(inner, CONFIGURATION, IN_SETTINGS),
    ),
    ...namesIn(folder, /^(?:agent|command|hooks|rules)$/).flatMap((inner) => within(inner, /\.md$/, IN_COMPONENT)),
    ...within(join(folder, 'skills'), /\.md$/, IN_SKILL),
    ...skills.flatMap((skill) => within(skill, /^(?:hooks\.json|skill\.md)$/i, IN_SKILL)),
  ];
}

const ANY_EVENT = EVENT_NAMES.map((name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, '[-_]?')).join('|');
const EVENT_KEY = new RegExp(`(?<![\\w\\\\])(?:${EVENT_NAMES.join('|')})(?=["']?\\s*:\\s*[[-]|\\]\\])`);
/** An event in any spelling, as a key or as a value. */
const EVENT_WORD = new RegExp(`(?<=^[ \\t-]*|["']|: +|\\.)(?:${ANY_EVENT})(?=["':\\]]|$)`, 'im');
const HOOKS_KEY = /(?<=^|["'[])hooks(?=["']?\s*[:=]|[.\]])/m;
const HANDLER = /\b(?:command|prompt|url)["']?\s*[:=]/;
const GROUP_OR_HANDLER = /\bmatcher["']?\s*[:=]|\btype["']?\s*[:=]\s*["']?command\b/;

/** The offset at which a file defines hooks, in Claude Code's shape or in one that its author made up. */
export function findHooksIn(file: string, text: string): number | undefined {
  const head = file.endsWith('.md') ? frontmatterOf(text) : text;
  if (!HANDLER.test(head)) return undefined;
  const [eventKey, eventWord, hooksKey] = [EVENT_KEY, EVENT_WORD, HOOKS_KEY].map(
    (pattern) => pattern.exec(head)?.index,
  );
  if (eventKey !== undefined) return eventKey;
  const saysHooks = hooksKey !== undefined || /^hooks?\./.test(basename(file));
  return saysHooks && (eventWord !== undefined || GROUP_OR_HANDLER.test(head))
    ? (hooksKey ?? eventWord ?? 0)
    : undefined;
}

export function frontmatterOf(text: string): string {
  return text.startsWith('---') ? text.slice(0, Math.max(0, text.indexOf('\n---'))) : '';
}

/** Such as `settings.ci.json`, kept to be given with `--settings`. */
export function isProfile(file: string): boolean {
  return /^settings[.-](?!local\.json$)[\w.-]+\.json$|(?<!^|^managed)[.-]settings\.json$/.test(basename(file));
}
