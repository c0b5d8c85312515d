import { join } from 'node:path';
import { listFolder } from '../config/files.js';
import type { Places } from '../config/places.js';

/** Where Claude Code keeps a project's transcripts. */
export function transcriptDir({ userDir, projectDir }: Pick<Places, 'userDir' | 'projectDir'>): string {
  return join(userDir, 'projects', projectDir.replace(/[^A-Za-z0-9]/g, '-'));
}

/** The transcripts of a conversation's subagents, which lie in a folder beside its own. */
export function subagentTranscripts(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents');
  return listFolder(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name));
}
