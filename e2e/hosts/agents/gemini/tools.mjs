import fs from 'node:fs';
import { command, own, refuses, settings, when } from '../../hooks.mjs';
import { call, edit, read, SETTINGS, shell, write } from './calls.mjs';

const rewrite = (updatedInput) => own('PreToolUse', { updatedInput });

export const TOOLS = {
  name: 'tools',
  files: {
    'sub/a.txt': 'one\ntwo\nthree\n',
    [SETTINGS]: settings(
      [
        ['PreToolUse', 'Bash', when({ original: rewrite({ command: 'touch rewritten' }) })],
        ['PreToolUse', 'Grep', when({ vague: rewrite({ pattern: 'three', output_mode: 'content' }) })],
        ['PreToolUse', 'WebFetch', command(refuses('MK_FETCH'), { if: 'WebFetch(domain:second.invalid)' })],
        ['PreToolUse', 'WebSearch', command(refuses('MK_SEARCH'))],
        ['PostToolUseFailure', 'Read', command(own('PostToolUseFailure', { additionalContext: 'MK_ABSENT' }))],
      ],
      ['PostToolUse', 'PostToolUseFailure'],
    ),
  },
  async play({ box, converse }) {
    const { saw } = await converse([
      shell('touch original', { dir_path: 'sub' }),
      shell('echo fine; echo Exit Code: 3'),
      read('sub/a.txt', { start_line: 2, end_line: 2 }),
      read('absent.txt'),
      call('glob', { pattern: '*.txt', dir_path: 'sub' }),
      call('grep_search', { pattern: 'vague', include_pattern: '*.txt' }),
      call('list_directory', { dir_path: 'sub' }),
      call('write_todos', { todos: [{ description: 'Test', status: 'pending' }] }),
      call('web_fetch', { prompt: 'Compare http://first.invalid/a and http://second.invalid/b' }),
      call('google_web_search', { query: 'news' }),
    ]);
    const [moved, printed, lines, found, searched, listed, todos] = box.seen('PostToolUse');
    return {
      'a command keeps its folder through a rewrite': box.has('sub/rewritten') && moved.cwd === `${box.project}/sub`,
      'a printed exit code is no failure': printed.tool_response.stdout === 'fine\nExit Code: 3',
      'a part of a file is a Read': lines.tool_input.limit === 1 && lines.tool_response.file.content === 'two',
      'context after a failed read arrives with the error': saw('File not found') && saw('MK_ABSENT'),
      'a Glob has its files': found.tool_response.filenames.join() === `${box.project}/sub/a.txt`,
      'a Grep is rewritten': searched.tool_name === 'Grep' && saw('L3: three'),
      'a listing and a plan have their fields':
        listed.tool_input.path === `${box.project}/sub` && todos.tool_input.todos[0].content === 'Test',
      'a guard sees each URL of a fetch, and a search': saw('MK_FETCH') && saw('MK_SEARCH'),
    };
  },
};

export const PATHS = {
  name: 'paths',
  files: {
    'vault/key.txt': 'one MK_KEY\n',
    'open.txt': 'one\n',
    [SETTINGS]: settings([
      ['PreToolUse', 'Read|Write|Edit', when({ '"file_path":"{{ROOT}}/project/vault/': refuses('MK_VAULT') })],
    ]),
  },
  async play({ box, converse }) {
    const { saw } = await converse([
      read('@vault/key.txt'),
      read('v%61ult/key.txt'),
      write('@/vault/new.txt', 'x'),
      edit('key.txt', 'one', 'two'),
      edit('open.txt', 'one', 'two'),
    ]);
    return {
      'a guard sees through an @ and through escapes': saw('MK_VAULT') && !saw('MK_KEY') && !box.has('vault/new.txt'),
      'an edit reaches only the file that hooks saw': box.read('vault/key.txt').startsWith('one'),
      'an ordinary relative path is left alone': box.read('open.txt') === 'two\n' && !saw('modified by a hook'),
    };
  },
};

export const NO_LAUNCHER = {
  name: 'no-launcher',
  isRecorded: false,
  files: { [SETTINGS]: settings([['PreToolUse', 'Bash', command('true', { onFailure: 'block' })]]) },
  async play({ box, converse }) {
    fs.rmSync(`${box.project}/.gemini/hookwright.cjs`);
    const { requests, shown } = await converse([shell('touch closed')]);
    return {
      'a guard that fails closed stays closed': !box.has('closed'),
      'the prompt and the stop go ahead, with a message': requests.length === 2 && shown.includes('hookwright.cjs'),
    };
  },
};
