import { type Command, Option } from 'commander';
import { findPlaces } from '../../config/places.js';
import { type InstallScope, planRemoval, removeOwnFolder, SCOPES, withInstallLock } from '../../hooks-file/install.js';
import { applySettingsChange } from '../../install/settings-file.js';
import { stopServer } from '../../serve/client.js';
import { readServerConfig } from '../../serve/config.js';
import { addCommonFlags, type CommonFlags, projectDirOf } from '../flags.js';
import { print, printJson, shortLocation } from '../terminal.js';

interface UninstallFlags extends CommonFlags {
  scope?: InstallScope;
  dryRun?: boolean;
}

export function define(command: Command): void {
  addCommonFlags(command)
    .addOption(new Option('--scope <scope>', 'look in this settings file only').choices(SCOPES))
    .option('--dry-run', 'show what would be removed, and write nothing')
    .action(uninstall);
}

async function uninstall({ scope, dryRun = false, ...flags }: UninstallFlags): Promise<void> {
  const places = findPlaces({ projectDir: projectDirOf(flags) });
  const { projectDir } = places;
  const changes = planRemoval(places, scope ? [scope] : SCOPES);
  /** Resolves to whether a server was stopped. */
  const remove = async (): Promise<boolean> => {
    for (const change of changes) await applySettingsChange(change);
    if (planRemoval(places, SCOPES).length > 0) return false;
    const stopped = await stopServer(projectDir, readServerConfig(projectDir));
    removeOwnFolder(projectDir);
    return stopped;
  };
  const stoppedServer = !dryRun && (await withInstallLock(projectDir, remove));
  const files = changes.map(({ file }) => file);
  if (flags.json) return printJson({ files, dryRun, changed: files.length > 0, stoppedServer });
  print([
    ...files.map((file) => `${dryRun ? 'Would take' : 'Took'} the wiring out of ${shortLocation({ file })}.`),
    ...(files.length === 0 ? ['.claude/hooks.ts is not wired in, so no settings were changed.'] : []),
    ...(stoppedServer ? ['Stopped the server.'] : []),
  ]);
}
