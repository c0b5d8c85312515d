import { command, own, refuses, says, settings, when } from '../../hooks.mjs';
import { complete, delegate, LONG_REPLY, namesOf, SETTINGS, shell } from './calls.mjs';

const OWN_HOOKS = settings([['PreToolUse', 'Bash', when({ guarded: refuses('MK_OWN') })]]).hooks;

export const SUBAGENT = {
  name: 'subagent',
  files: {
    '.claude/agents/generalist.md': `---\nname: generalist\ndescription: Helps\nhooks: ${JSON.stringify(OWN_HOOKS)}\n---\n`,
    [SETTINGS]: settings(
      [
        ['PreToolUse', 'Agent', when({ FORBIDDEN: refuses('MK_AGENT') })],
        ['SubagentStart', 'generalist', command(own('SubagentStart', { additionalContext: 'MK_BEGIN' }))],
        ['SubagentStop', 'generalist', when({ hasty: says({ decision: 'block', reason: 'MK_MORE' }) })],
      ],
      ['SubagentStart', 'SubagentStop', 'PostToolUse', 'Stop'],
    ),
  },
  async play({ box, converse }) {
    const { saw, requests } = await converse([
      delegate('FORBIDDEN'),
      shell('touch guarded-before'),
      delegate('SUB_TASK'),
      shell('touch guarded-inside'),
      shell('touch inside'),
      complete('hasty'),
      complete('thorough'),
      shell('touch guarded-after'),
    ]);
    const stops = box.seen('SubagentStop').map((stop) => `${stop.last_assistant_message} ${stop.stop_hook_active}`);
    return {
      'a guard on the Agent tool holds': saw('MK_AGENT') && box.seen('SubagentStart').length === 1,
      'context from its start reaches it alone': saw('MK_BEGIN') && !requests.at(-1).text.includes('MK_BEGIN'),
      'SubagentStop keeps it working': saw('MK_MORE') && stops.join() === 'hasty false,thorough true',
      'its calls carry its type':
        box
          .seen('PostToolUse')
          .map((event) => event.agent_type)
          .join() === ',generalist,,',
      'the hooks of its own file apply to it alone':
        !box.has('guarded-inside') && ['guarded-before', 'inside', 'guarded-after'].every(box.has),
    };
  },
};

export const COMPACTION = {
  name: 'compaction',
  files: {
    [SETTINGS]: settings(
      [['SessionStart', 'compact', command('echo MK_AGAIN')]],
      ['SessionStart', 'PreCompact', 'PostCompact'],
    ),
  },
  async play({ box, converse }) {
    await converse([LONG_REPLY]);
    const calls = [{ ...shell('echo 1'), tokens: 600_000 }, shell('echo 2'), shell('echo 3')];
    const { saw } = await converse(calls, { flags: ['--resume', 'latest'] });
    const sources = box.seen('SessionStart').map(({ source }) => source);
    return {
      'context is put back after a compaction': saw('MK_AGAIN'),
      'each event fires once, and only for a real compaction':
        namesOf(box.seen().slice(2)) === 'PreCompact,SessionStart,PostCompact',
      'each start has its source': sources.join() === 'startup,resume,compact',
      'PostCompact has the summary': box.seen('PostCompact')[0]?.compact_summary.includes('A summary'),
    };
  },
};
