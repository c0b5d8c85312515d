import { realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isFolder, listFolder } from '../../config/files.js';
import { findPlaces, type PlaceOptions } from '../../config/places.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { subagentTranscripts, transcriptDir } from '../../transcript/locations.js';

export interface Transcript {
  file: string;
  bytes: number;
}

/** The files and folders named, or else the project's own transcripts. Each brings those of its subagents. */
export function findTranscripts(paths: readonly string[], options: PlaceOptions): Transcript[] {
  // Claude Code names the folder after the real path.
  const own = transcriptDir(findPlaces({ ...options, projectDir: realpathSync(options.projectDir) }));
  const found = paths.length > 0 ? paths.flatMap((path) => expand(resolve(path))) : inFolder(own);
  const files = new Set(found.flatMap((file) => [file, ...subagentTranscripts(file)]));
  if (files.size > 0) return [...files].map((file) => ({ file, bytes: statSync(file).size }));
  throw new HookwrightError(
    'no-transcripts',
    `No transcripts were found in ${paths.join(', ') || own}.`,
    'Name a .jsonl file or a folder, or give --project the folder in which Claude Code was started.',
  );
}

function expand(path: string): string[] {
  if (isFolder(path)) return inFolder(path);
  if (statSync(path, { throwIfNoEntry: false })) return [path];
  throw new HookwrightError('missing-file', 'There is no such transcript.', 'Check the path.', { file: path });
}

/** Deep enough to reach subagents from a user's `.claude` folder, and a bound on links that form a loop. */
const DEEPEST = 5;

function inFolder(folder: string, depth = 0): string[] {
  return listFolder(folder).flatMap((name) => {
    const path = join(folder, name);
    if (isFolder(path)) return depth < DEEPEST && name !== 'node_modules' ? inFolder(path, depth + 1) : [];
    return name.endsWith('.jsonl') ? [path] : [];
  });
}
