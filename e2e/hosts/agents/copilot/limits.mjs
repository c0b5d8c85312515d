// Shows why effects are given up: each reply here is a native hook's, which goes past the bridge.
import { command, says, settings, when } from '../../hooks.mjs';
import { SETTINGS, shell, view } from './calls.mjs';

const HALTS = says({ continue: false });
const ASKS_AND_REWRITES = says({ permissionDecision: 'ask', modifiedArgs: { command: 'touch changed' } });

export const LIMITS = {
  name: 'limits',
  files: {
    'a.txt': 'one\n',
    [SETTINGS]: settings([], ['PermissionRequest', 'Notification', 'PreCompact']),
    '.github/hooks/native.json': {
      version: 1,
      hooks: {
        preToolUse: [when({ allowed: says({ permissionDecision: 'allow' }), halted: HALTS, both: ASKS_AND_REWRITES })],
        permissionRequest: [
          when({
            granted: says({ behavior: 'allow' }),
            kept: says({ behavior: 'allow', updatedInput: { command: 'true' }, modifiedArgs: { command: 'true' } }),
          }),
        ],
        postToolUse: [when({ halted: HALTS })],
        preCompact: [command(says({ decision: 'block', reason: 'No', continue: false }))],
      },
    },
  },
  async play({ box, converse }) {
    const calls = ['mkdir allowed', 'mkdir granted', 'touch kept', 'touch halted', 'touch later', 'touch both'];
    await converse([...calls.map((text) => shell(text)), view('a.txt')], { flags: ['--deny-tool=shell(mkdir)'] });
    const compacted = await converse([], { prompt: '/compact', flags: ['--continue'] });
    const requests = box.seen('PermissionRequest').map(({ tool_input }) => tool_input.command);
    const transcript = box.read('../steps').match(/"transcriptPath":"([^"]+)"/)[1];
    const question = box
      .read(transcript)
      .split('\n')
      .find((line) => line.includes('"permission.requested"') && line.includes('"kind":"hook"'));
    return {
      "a hook's allow overrides the user's deny rule, on both events": box.has('allowed') && box.has('granted'),
      'a permission request cannot rewrite': box.has('kept'),
      'it comes for a call that needs no approval, and not for a read':
        requests.includes('touch later') && requests.every(Boolean),
      'Copilot goes on after "continue": false around a tool': box.has('halted') && box.has('later'),
      'it asks about the call as it was, and drops the rewrite': question?.includes('touch both'),
      'a compaction cannot be refused': box.seen('PreCompact').length === 1 && compacted.shown.includes('Compacted'),
    };
  },
};
