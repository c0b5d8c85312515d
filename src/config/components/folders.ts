import { join } from 'node:path';
import { findGitRoot } from '../../common/git-root.js';
import { foldersUp } from '../../common/paths.js';
import { isFolder } from '../files.js';
import { findMainCheckout, type Places } from '../places.js';
import type { Snapshot } from '../snapshot.js';
import type { Component } from './component.js';

export type FolderName = 'skills' | 'commands' | 'agents';

export interface ComponentFolder extends Pick<Component, 'plugin' | 'isManaged'> {
  holds: FolderName;
  /** It need not exist, and a plugin may name a single file. */
  path: string;
}

/** Where skills and commands are looked for. Of two with one name, the earlier wins. */
export function skillFolders(snapshot: Snapshot): ComponentFolder[] {
  const levels = ['managed', 'user', 'project'] as const;
  return [
    ...ownFolders(snapshot, 'skills', levels),
    ...ownFolders(snapshot, 'commands', levels),
    ...pluginFolders(snapshot, 'commands'),
    ...pluginFolders(snapshot, 'skills'),
  ];
}

/** The same for agents, among which the project beats the user. */
export function agentFolders(snapshot: Snapshot): ComponentFolder[] {
  return [...ownFolders(snapshot, 'agents', ['managed', 'project', 'user']), ...pluginFolders(snapshot, 'agents')];
}

function ownFolders(
  { places, settingsFiles }: Snapshot,
  holds: FolderName,
  levels: readonly ('managed' | 'user' | 'project')[],
): ComponentFolder[] {
  const paths = {
    managed: [join(places.managedDir, '.claude', holds)],
    user: [join(places.userDir, holds)],
    project: projectFolders(places, holds),
  };
  // A level whose settings are not read hides no other, but a host may still activate what it holds.
  const isOff = (level: string): number => Number(!settingsFiles.some(({ kind }) => kind === level));
  return levels
    .toSorted((a, b) => isOff(a) - isOff(b))
    .flatMap((level) => paths[level].map((path) => ({ holds, path, ...(level === 'managed' && { isManaged: true }) })));
}

/** From the project up to the repository's root, and never as far as the home folder. */
function projectFolders({ projectDir, homeDir }: Places, holds: FolderName): string[] {
  const within = (folder: string): string => join(folder, '.claude', holds);
  const root = findGitRoot(projectDir);
  const folders: string[] = [];
  for (const folder of foldersUp(projectDir)) {
    if (folder === homeDir) break;
    folders.push(folder);
    if (folder === root) break;
  }
  // A linked worktree borrows each of the three folders that its own root lacks.
  const main = root !== undefined && !isFolder(within(root)) ? findMainCheckout(root) : undefined;
  return (main === undefined ? folders : [...folders, main]).map(within);
}

function pluginFolders({ plugins }: Snapshot, holds: FolderName): ComponentFolder[] {
  return plugins.flatMap((plugin) => plugin.parts[holds].map((path) => ({ holds, path, plugin })));
}
