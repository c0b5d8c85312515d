import { says, settings, when } from '../../hooks.mjs';
import { addNote, complete, delegate, edit, LONG_REPLY, read, SETTINGS, shell } from './calls.mjs';

const WIRING = '.gemini/settings.json';

/** Shows why effects are given up: each reply here is a native hook's, which goes past the bridge. */
export const LIMITS = {
  name: 'limits',
  files: {
    'named.txt': 'MK_NAMED\n',
    'sub/deep.txt': 'one\n',
    [SETTINGS]: settings([], ['PostToolUseFailure', 'Notification']),
  },
  async play({ box, converse }) {
    const { hooks } = JSON.parse(box.read(WIRING));
    const add = (event, branches) => hooks[event].push({ hooks: [when(branches)] });
    const context = (additionalContext) => says({ hookSpecificOutput: { additionalContext } });
    add('BeforeTool', {
      ASKED: says({ decision: 'ask' }),
      allowed: says({ decision: 'allow' }),
      noted: context('MK_BEFORE'),
      named: 'touch {{ROOT}}/saw-named',
    });
    add('Notification', { ToolPermission: says({ decision: 'deny', reason: 'MK_DIALOG' }) });
    add('PreCompress', { auto: `echo >> {{ROOT}}/compress; ${says({ decision: 'deny', continue: false })}` });
    box.write({ [WIRING]: { hooks } });

    await converse([LONG_REPLY]);
    const compacted = await converse([{ ...shell('touch noted'), tokens: 600_000 }], { flags: ['--resume', 'latest'] });
    const warnings = box.read('../compress').length;
    const unasked = await converse([addNote('ASKED'), delegate('ASKED'), complete('MK_DELEGATED'), read('')], {
      hasMcp: true,
      prompt: 'Read @named.txt',
    });
    // It waits for an answer until nothing else keeps it alive, so with an MCP server it would never end.
    const ended = await converse([shell('touch ASKED'), shell('touch on')]);
    const policy =
      '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch allowed"\ndecision = "ask_user"\npriority = 900\n';
    box.write({ '../home/.gemini/policies/ask.toml': policy });
    await converse([edit('deep.txt', 'one', 'two'), shell('touch allowed')]);
    return {
      'Gemini drops context before a tool': box.has('noted') && !compacted.saw('MK_BEFORE'),
      'it compacts although a hook refuses': compacted.saw('A summary'),
      'it gives PreCompress before every request': warnings === 3,
      'it runs a trusted MCP tool and a subagent although its own hook asks':
        box.has('notes.txt') && unasked.saw('MK_DELEGATED'),
      'without a terminal any other ask ends the run, whatever a hook says to the dialog':
        box.seen('Notification').length === 1 && !box.has('ASKED') && !box.has('on') && !ended.saw('MK_DIALOG'),
      'an allow does not skip its own approval': !box.has('allowed'),
      'an invalid call gives no event': box.seen('PostToolUseFailure').length === 0,
      'a file that a prompt names gives none': unasked.saw('MK_NAMED') && !box.has('../saw-named'),
      'left alone, an edit searches the project for its file': box.read('sub/deep.txt') === 'two\n',
    };
  },
};
