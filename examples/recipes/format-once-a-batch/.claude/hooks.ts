// Formats the files that a batch of tool calls changed, with one run of the formatter instead of one an edit.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { context, isInside, message, on } from 'hookwright/sdk';

const FORMATTER = 'node_modules/.bin/prettier';
const OPTIONS = ['--write', '--ignore-unknown'];

export default [
  on('PostToolBatch', { name: 'format', timeout: 60 }, async ({ tool_calls }, { projectDir, signal }) => {
    const written = tool_calls
      .filter(({ tool_name }) => tool_name === 'Edit' || tool_name === 'Write')
      .map(({ tool_input }) => String(tool_input.file_path));
    const files = [...new Set(written)].filter((file) => existsSync(file) && isInside(file, projectDir));
    if (files.length === 0) return undefined;

    const formatter = join(projectDir, FORMATTER);
    if (!existsSync(formatter)) return message(`Nothing was formatted: ${FORMATTER} is not installed.`);

    const before = files.map((file) => readFileSync(file, 'utf8'));
    const complaint = await promisify(execFile)(formatter, [...OPTIONS, ...files], { cwd: projectDir, signal }).then(
      () => undefined,
      (error) => context(`The formatter failed, which often means a syntax error:\n${error.stderr || error.message}`),
    );

    // The model's next edit would miss if it went by the text that it wrote.
    const changed = files.filter((file, index) => readFileSync(file, 'utf8') !== before[index]);
    const names = changed.map((file) => relative(projectDir, file)).join(', ');
    return [complaint, names ? context(`Reformatted, so read again before the next edit: ${names}`) : undefined];
  }),
];
