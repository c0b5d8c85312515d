// What only an embedding host needs to hear of its set-up. Claude Code itself would have none of these problems.

import { join } from 'node:path';
import { isFolder, readConfigFile } from '../config/files.js';
import type { Snapshot } from '../config/snapshot.js';
import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';
import { diagnoseOptions, ENGINE_KINDS, SESSION_KINDS, SOURCE_KINDS } from './known-options.js';
import type { EngineOptions } from './options.js';

export function diagnoseEngineOptions(options: EngineOptions): Diagnostic[] {
  return [
    ...diagnoseOptions('createEngine', options, ENGINE_KINDS, ['engine.session()', SESSION_KINDS]),
    ...diagnoseOptions('"sources"', options.sources, SOURCE_KINDS),
  ];
}

export function diagnoseUnread({ places, permissionRules }: Snapshot, options: EngineOptions): Diagnostic[] {
  const { appliesPermissions, executor, folderNames, sources, settings } = options;
  const diagnostics = (appliesPermissions ? [] : permissionRules).map(({ list, ...location }) => {
    const message = `The rules in permissions.${list} are not applied: this agent runs only the hooks of a settings file.`;
    const fix =
      'Write them as PreToolUse hooks with "if". A host that applies them in its "rules" sets appliesPermissions.';
    return locate(diagnose('warning', 'permissions-ignored', message, fix), location);
  });
  if (executor && !isFolder(places.projectDir) && (sources?.project ?? settings) === undefined) {
    const message = `${places.projectDir} is not on this machine, so the project's settings are not read.`;
    diagnostics.push(
      diagnose('warning', 'settings-unread', message, 'Give their content as sources.project, or set that to false.'),
    );
  }
  const file = join(places.projectDir, '.claude', 'settings.json');
  if (folderNames?.includes('.claude') === false && String(readConfigFile(file)).includes('"hooks"')) {
    const fix = `Copy them to ${folderNames[0]}/settings.json.`;
    diagnostics.push(
      locate(diagnose('warning', 'settings-unread', 'This agent does not read the hooks in this file.', fix), { file }),
    );
  }
  return diagnostics;
}
