import { basename, isAbsolute, relative, sep } from 'node:path';
import * as v from 'valibot';
import type { AgentTool } from '../options.js';
import { defineTool, field } from './define-tool.js';
import { AGENT_LIMITS, fittingLines } from './limits.js';
import { findMatches, globToRegExp } from './patterns.js';
import { listFiles, readLines, type Workspace } from './workspace.js';

const SEARCH_PATH = v.optional(field.text('Where to search. Default: the working directory.'));
const SEARCH_NOTE = 'Links, .git and node_modules are passed over. "truncated" says that there may be more.';

/** Named and shaped like the agent's own tools, so that the same hooks guard both. */
export function fileTools(workspace: Workspace): AgentTool[] {
  return [readTool(workspace), grepTool(workspace), globTool(workspace)];
}

function readTool(workspace: Workspace): AgentTool {
  return defineTool({
    name: 'Read',
    description: 'Reads a text file of the project, or the transcript. Read a long file in parts, with offset.',
    cwd: workspace.cwd,
    fields: {
      file_path: field.text('The absolute path.'),
      offset: v.optional(field.count('The first line to read, from 1.')),
      limit: v.optional(field.count(`How many lines to read, at most ${AGENT_LIMITS.readLines}.`)),
    },
    async run({ file_path, offset, limit }, signal) {
      const all = await readLines(await workspace.confine(file_path), signal);
      const startLine = offset || 1;
      const count = Math.min(limit || AGENT_LIMITS.readLines, AGENT_LIMITS.readLines);
      const lines = fittingLines(all.slice(startLine - 1, startLine - 1 + count));
      const extent = { startLine, numLines: lines.length, totalLines: all.length };
      return { type: 'text', file: { filePath: file_path, ...extent, content: lines.join('\n') } };
    },
  });
}

function globTool(workspace: Workspace): AgentTool {
  return defineTool({
    name: 'Glob',
    description: `Lists the project's files whose path matches a pattern. ${SEARCH_NOTE}`,
    cwd: workspace.cwd,
    fields: { pattern: field.text('A glob, such as src/**/*.{ts,tsx}.'), path: SEARCH_PATH },
    async run({ pattern, path = '.' }, signal) {
      const { files, truncated } = await findFiles(await workspace.confine(path), pattern, signal);
      const filenames = files.slice(0, AGENT_LIMITS.matches);
      return { filenames, numFiles: filenames.length, truncated: truncated || files.length > filenames.length };
    },
  });
}

function grepTool(workspace: Workspace): AgentTool {
  return defineTool({
    name: 'Grep',
    description: `Finds the lines that match a pattern in the project's text files, or the transcript. ${SEARCH_NOTE}`,
    cwd: workspace.cwd,
    fields: {
      pattern: field.text('A JavaScript regular expression.'),
      path: SEARCH_PATH,
      glob: v.optional(field.text('Searches only the files that match this glob.')),
      output_mode: v.optional(
        v.pipe(v.picklist(['content', 'files_with_matches', 'count']), v.description('Default: content.')),
      ),
      '-i': v.optional(field.flag('Ignores case.')),
      head_limit: v.optional(field.count(`How many results to give, at most ${AGENT_LIMITS.matches}.`)),
    },
    async run({ pattern, path = '.', glob = '*', output_mode = 'content', '-i': ignoresCase, head_limit }, signal) {
      const expression = new RegExp(pattern, ignoresCase ? 'i' : '');
      const most = Math.min(head_limit || AGENT_LIMITS.matches, AGENT_LIMITS.matches);
      const start = await workspace.confine(path);
      const { files, truncated } = await findFiles(start, glob, signal);
      const results: { file: string; text: string }[] = [];
      let unreadableFiles = 0;
      for (const file of files) {
        signal.throwIfAborted();
        const lines = await readLines(file, signal).catch((error: unknown) => {
          if (file === start) throw error;
          unreadableFiles++;
          return [];
        });
        const found = findMatches(expression, lines);
        if (output_mode === 'content')
          results.push(...found.slice(0, most + 1).map((at) => ({ file, text: `${file}:${at + 1}:${lines[at]}` })));
        else if (found.length > 0) results.push({ file, text: `${file}:${found.length}` });
        if (results.length > most) break;
      }
      const shown = fittingLines(results.slice(0, most).map(({ text }) => text));
      const filenames = [...new Set(results.slice(0, shown.length).map(({ file }) => file))];
      return {
        filenames,
        numFiles: filenames.length,
        content: output_mode === 'files_with_matches' ? undefined : shown.join('\n'),
        truncated: truncated || results.length > shown.length,
        unreadableFiles,
      };
    },
  });
}

/** The glob only filters what lies under `start`, so no glob reaches further. */
async function findFiles(start: string, glob: string, signal: AbortSignal): ReturnType<typeof listFiles> {
  const { files, truncated } = await listFiles(start, signal);
  const names = files.map((file) =>
    (isAbsolute(glob) ? file : relative(start, file) || basename(file)).replaceAll(sep, '/'),
  );
  const matching = new Set(findMatches(globToRegExp(glob), names));
  return { files: files.filter((_, index) => matching.has(index)), truncated };
}
