import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { type Command, Option } from 'commander';
import { findPlaces } from '../../config/places.js';
import {
  applyInstall,
  type InstallPlan,
  type InstallScope,
  makeOwnFolder,
  planInstall,
  SCOPES,
  withInstallLock,
} from '../../hooks-file/install.js';
import { OWN_FOLDER, ownFile } from '../../hooks-file/places.js';
import { diagnoseStanding, keepOutOfGit } from '../../install/git-exclude.js';
import { settingsFileOf } from '../../install/settings-file.js';
import { type Diagnostic, diagnose, HookwrightError, locate } from '../../protocol/diagnostic.js';
import { plural } from '../../protocol/text.js';
import { chooseConfig, type Wishes } from '../../serve/choose-config.js';
import { stopServer } from '../../serve/client.js';
import { readServerConfig, type ServerConfig, writeServerConfig } from '../../serve/config.js';
import { addCommonFlags, type CommonFlags, projectDirOf } from '../flags.js';
import { renderDiagnostics } from '../render/diagnostics.js';
import { addServerFlags, parsePort, refuseTracked, requireTrust } from '../sdk/common.js';
import { renderWiring, wiringToJson } from '../sdk/render-wiring.js';
import { print, printJson, shortLocation } from '../terminal.js';

interface InstallFlags extends CommonFlags, Wishes {
  scope: InstallScope;
  resident?: boolean;
  dryRun?: boolean;
  trust?: boolean;
}

export function define(command: Command): void {
  const scope = new Option('--scope <scope>', 'local is yours alone; project is to be committed');
  addCommonFlags(command)
    .addOption(scope.choices(SCOPES).default('local'))
    .option('--dry-run', 'show what would be wired, and write nothing')
    .option('--resident', 'call the handlers over HTTP, in a server that stays warm')
    .option('--port <number>', "the server's port on 127.0.0.1 (default: a free one, which is then kept)", parsePort);
  addServerFlags(command).action(install);
}

async function install(flags: InstallFlags): Promise<void> {
  checkFlags(flags);
  const places = findPlaces({ projectDir: projectDirOf(flags) });
  const { projectDir } = places;
  await requireTrust(projectDir, flags);
  if (flags.resident) [settingsFileOf('local', places), ownFile(projectDir, 'server.json')].forEach(refuseTracked);
  const planAndApply = async (): Promise<void> => {
    const server = flags.resident ? await chooseConfig(projectDir, flags) : undefined;
    const plan = await planInstall(places, flags.scope, server);
    report(plan, flags, [...warnOfUnsharing(plan), ...(flags.dryRun ? [] : await apply(plan, server))]);
  };
  await (flags.dryRun ? planAndApply() : withInstallLock(projectDir, planAndApply));
}

function checkFlags({ resident, scope, port, idle }: InstallFlags): void {
  if (resident && scope === 'project') {
    const message = "A resident install holds a secret and one user's port, so it cannot go into a committed file.";
    throw new HookwrightError('usage', message, 'Leave out --scope project.');
  }
  if (!resident && (port ?? idle) !== undefined)
    throw new HookwrightError('usage', '--port and --idle are for the resident server.', 'Add --resident.');
}

function warnOfUnsharing({ scope, moved }: InstallPlan): Diagnostic[] {
  const message = 'This file is shared. If it is committed without the wiring, the hooks stop for everyone else.';
  const fix = 'Do not commit the change, or undo it with `hookwright install --scope project`.';
  const warning = diagnose('warning', 'wiring-unshared', message, fix);
  return scope === 'local' ? moved.map(({ file }) => locate(warning, { file })) : [];
}

async function apply(plan: InstallPlan, server: ServerConfig | undefined): Promise<Diagnostic[]> {
  const { projectDir, scope } = plan;
  const { file } = plan.change;
  const standing = scope === 'local' ? await keepOutOfGit(file) : undefined;
  const old = readServerConfig(projectDir);
  if (!isDeepStrictEqual(old, server)) await stopServer(projectDir, old);
  makeOwnFolder(projectDir, scope);
  if (server) writeServerConfig(projectDir, server);
  await applyInstall(plan);
  if (!server) rmSync(ownFile(projectDir, 'server.json'), { force: true });
  return diagnoseStanding(file, standing);
}

function report(plan: InstallPlan, { json, dryRun = false }: InstallFlags, diagnostics: Diagnostic[]): void {
  const { scope, isResident: resident, wiring, declarations } = plan;
  const { file, before, after } = plan.change;
  const [changed, movedFrom] = [before !== after, plan.moved.map((change) => change.file)];
  if (json) {
    const hooks = wiringToJson(wiring);
    printJson({ file, scope, resident, dryRun, changed, movedFrom, handlers: declarations.length, hooks, diagnostics });
    return;
  }
  const verb = !changed ? 'Already wired:' : dryRun ? 'Would wire' : 'Wired';
  const next = scope === 'project' ? `Commit it with .claude/hooks.ts and ${OWN_FOLDER}/. ` : '';
  print([
    `${verb} ${plural(declarations.length, 'handler')} in ${shortLocation({ file })}`,
    ...renderWiring(wiring),
    ...movedFrom.map(
      (other) =>
        `${dryRun ? 'Would take' : 'Took'} the wiring out of ${shortLocation({ file: other })}, so that nothing runs twice.`,
    ),
    ...(changed && !dryRun ? ['', `${next}A conversation that is open may need a restart to see the change.`] : []),
    ...renderDiagnostics('Problems', diagnostics),
  ]);
}
