import { join } from 'node:path';
import * as v from 'valibot';
import { KNOWN_VERSION, pathInProject, readOwnFile } from './own-file.js';
import type { Silence } from './silence.js';

const CONFIG = v.object({
  version: KNOWN_VERSION,
  ignore: v.array(
    v.object({
      rule: v.string(),
      files: v.optional(v.array(v.pipe(v.string(), v.nonEmpty('must be a path or a glob')))),
      reason: v.optional(v.string()),
    }),
  ),
});

/** The entries under `ignore` in the project's `.claude/hookwright.json`. */
export async function silencesInConfig(projectDir: string): Promise<Silence[]> {
  const config = readOwnFile(join(projectDir, '.claude', 'hookwright.json'), CONFIG);
  if (!config) return [];
  const { default: picomatch } = await import('picomatch');
  return config.content.ignore.map(({ rule, files, reason = '' }, index) => {
    const isChosen = picomatch(files ?? '**', { dot: true });
    return {
      by: 'config',
      at: config.document.locate(['ignore', index]),
      rule,
      reason: reason.trim(),
      covers: ({ file }) => isChosen(pathInProject(file, projectDir) ?? ''),
    };
  });
}
