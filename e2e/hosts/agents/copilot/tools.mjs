import path from 'node:path';
import { command, own, refuses, settings, when } from '../../hooks.mjs';
import { edit, patch, SETTINGS, shell, view, WITH_PATCHES } from './calls.mjs';

const LOCKED = when({ 'path":"{{ROOT}}/project/locked.txt"': refuses('MK_LOCKED') });

const PATCHES = {
  name: 'patches',
  files: {
    'a.txt': 'one\n',
    'b.txt': 'one\n',
    'locked.txt': 'one\n',
    [SETTINGS]: settings(
      [
        ['PreToolUse', 'Write|Edit', LOCKED],
        [
          'PreToolUse',
          'Write',
          when({ draft: own('PreToolUse', { updatedInput: { file_path: 'final.txt', content: 'signed\n' } }) }),
        ],
      ],
      ['PermissionRequest', 'PostToolUse'],
    ),
  },
  async play({ box, converse }) {
    const change = ['@@', '-one', '+two'];
    const calls = [
      patch('*** Add File: innocent.txt', '+x', '  *** Delete File: locked.txt'),
      patch('*** Update File: ~/../locked.txt', ...change),
      patch('*** Add File: draft.txt', '+x'),
      patch('*** Update File: a.txt', ...change, '*** Delete File: b.txt'),
    ];
    await converse(calls, WITH_PATCHES);
    const filesOf = (name) =>
      box
        .seen(name)
        .map((event) => `${event.tool_name} ${path.basename(event.tool_input.file_path)}`)
        .sort()
        .join();
    const expected = 'Edit a.txt,Write b.txt,Write final.txt';
    return {
      'one guarded file refuses the whole patch': box.read('locked.txt') === 'one\n' && !box.has('innocent.txt'),
      'a rewrite of a patch is what is applied': box.read('final.txt') === 'signed\n' && !box.has('draft.txt'),
      'each file is an Edit or a Write': filesOf('PostToolUse') === expected,
      'so it is in a permission request': filesOf('PermissionRequest') === expected,
    };
  },
};

const READS = {
  name: 'reads',
  files: {
    'a.txt': 'MK_ONE\nMK_TWO\nMK_THREE\n',
    'b.txt': 'MK_OTHER\n',
    'locked.txt': 'MK_CONTENT\n',
    '.claude/skills/careful/SKILL.md': `---\nname: careful\ndescription: Takes care\nhooks: ${JSON.stringify(settings([['PreToolUse', 'Bash', command(refuses('MK_SKILL'))]]).hooks)}\n---\nTake care.\n`,
    [SETTINGS]: settings(
      [
        ['PreToolUse', 'Read|Edit|Grep|Glob', LOCKED],
        [
          'PreToolUse',
          'Read',
          when({
            '"offset":1,"limit":3': own('PreToolUse', { updatedInput: { file_path: 'a.txt', offset: 2, limit: 1 } }),
          }),
        ],
        ['PreToolUse', 'WebFetch', command(refuses('MK_WEB'), { if: 'WebFetch(domain:127.0.0.1)' })],
        ['PostToolUseFailure', 'Read', command(own('PostToolUseFailure', { additionalContext: 'MK_ABSENT' }))],
      ],
      ['PostToolUse'],
    ),
  },
  async play({ box, converse }) {
    const grep = (where) => ({ name: 'grep', input: { pattern: 'MK', output_mode: 'content', ...where } });
    const calls = [
      view('a.txt', { view_range: [1, 3] }),
      view('absent.txt'),
      view('~/../locked.txt'),
      view('locked.txt', { file_path: 'a.txt' }),
      edit('~/../locked.txt', 'MK', 'changed'),
      grep({ paths: ['b.txt', 'locked.txt'] }),
      grep({ path: 'locked.txt' }),
      grep({ paths: 'locked.txt', path: 'b.txt' }),
      grep({ paths: 'b.txt' }),
      { name: 'glob', input: { pattern: 'b.*' } },
      { name: 'web_fetch', input: { url: 'http://127.0.0.1/' } },
      shell('true', { mode: 'async' }),
      { name: 'skill', input: { skill: 'careful' } },
      shell('touch careless'),
    ];
    // Offline it has no web tool. There is still no network.
    const { saw } = await converse(calls, { env: { COPILOT_OFFLINE: 'false', COPILOT_AUTO_UPDATE: 'false' } });
    const seen = (tool) => box.seen().find(({ tool_name }) => tool_name === tool) ?? {};
    return {
      'a range of lines is mapped both ways': saw('MK_TWO') && !saw('MK_ONE') && !saw('MK_THREE'),
      'a failed read is a failure': saw('MK_ABSENT'),
      'no way of naming a file gets past its guard': !saw('MK_CONTENT') && box.read('locked.txt') === 'MK_CONTENT\n',
      'searches have their path and their results':
        seen('Grep').tool_input?.path === `${box.project}/b.txt` && seen('Glob').tool_response?.numFiles === 1,
      'a guard on a URL holds': saw('MK_WEB'),
      'a command in the background says so': seen('Bash').tool_input?.run_in_background === true,
      "a skill's hooks run once it is used": saw('MK_SKILL') && !box.has('careless'),
    };
  },
};

export const TOOLS = [PATCHES, READS];
