import { basename, join } from 'node:path';
import { positionsIn } from '../../config/document.js';
import { listFolder, readConfigFile } from '../../config/files.js';
import { EVENT_NAMES } from '../../protocol/events.js';
import { codeOf } from '../../shell/flow/program.js';
import type { Rule } from '../rule.js';
import type { Setup } from '../setup/setup.js';

const CONFIGURATION = /\.(?:json[c5]?|ya?ml|toml)$/;
const KEPT_ASIDE = /example|sample|template|backup|\bbak\b|\bold\b|\borig\b|disabled|schema|fixture|scenario|test/i;
const EVENT_KEY = new RegExp(`(?<![\\w\\\\])(?:${EVENT_NAMES.join('|')})(?=["']?\\s*:\\s*[[-]|\\]\\])`);
const HANDLER = /\b(?:command|prompt|url)["']?\s*[:=]/;

/** Such as `settings.ci.json`, kept to be given with `--settings`. */
const PROFILE = /^settings[.-](?!local\.)[\w.-]+\.json$|[.-]settings\.json$/;

export const unreadFile: Rule = {
  name: 'unread-file',
  *check(setup) {
    for (const { file, fix } of candidates(setup)) {
      const name = basename(file);
      const text = setup.surroundings?.read.has(file) || KEPT_ASIDE.test(name) ? undefined : readConfigFile(file);
      if (typeof text !== 'string' || (name.endsWith('.md') && !text.startsWith('---'))) continue;
      const head = name.endsWith('.md') ? text.slice(0, text.indexOf('\n---')) : text;
      const offset = head.search(EVENT_KEY);
      if (offset < 0 || !HANDLER.test(head) || isReadByAHook(name, setup)) continue;
      const mayBePassed = PROFILE.test(name);
      yield {
        severity: mayBePassed ? 'info' : 'error',
        at: positionsIn(file, text)(offset),
        message: `Claude Code does not read hooks from this file${mayBePassed ? ' unless it is given with --settings' : ', so they never run'}.`,
        fix,
      };
    }
  },
};

/** The places that people take for a source of hooks. */
function candidates({ places, surroundings }: Setup): { file: string; fix: string }[] {
  if (!surroundings) return [];
  const { projectDir, userDir } = places;
  const within = (folder: string, pattern: RegExp, fix: string): { file: string; fix: string }[] =>
    listFolder(folder)
      .filter((name) => pattern.test(name))
      .map((name) => ({ file: join(folder, name), fix }));
  const inSettings = 'Move them under "hooks" in .claude/settings.json.';
  const inSkill = 'A skill is read from skills/NAME/SKILL.md.';
  const inPlugin = 'Move them to hooks/hooks.json, or name the file under "hooks" in the manifest.';
  const ownFolders = [join(projectDir, '.claude'), userDir];
  return [
    ...surroundings.plugins.flatMap(({ root }) => [
      ...within(root, /^hooks\.json$/, inPlugin),
      ...within(join(root, 'hooks'), /^(?:hooks?|settings|config)\.(?:json[c5]?|ya?ml)$/, inPlugin),
      ...within(join(root, '.claude-plugin'), /^hooks\.json$/, inPlugin),
      ...within(join(root, '.claude-plugin', 'hooks'), CONFIGURATION, inPlugin),
    ]),
    ...within(projectDir, /^(?:\.claude|\.?claude[.-](?:settings|hooks)|settings)\.json$/, inSettings),
    ...ownFolders.flatMap((folder) => [
      ...within(folder, /^[^.].*\.(?:json[c5]?|ya?ml|toml)$/, inSettings),
      ...within(join(folder, 'hooks'), CONFIGURATION, inSettings),
      ...within(join(folder, 'skills'), /\.md$/, inSkill),
    ]),
  ];
}

/** A dispatcher may keep its own table of hooks. */
function isReadByAHook(name: string, { entries }: Setup): boolean {
  return entries.some(({ program }) => codeOf(program).some((text) => text.includes(name)));
}
