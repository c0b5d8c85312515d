// What is particular to OpenCode, as far as `opencode run` shows it.
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { command, own, refuses, says, settings, when } from '../../hooks.mjs';

const SETTINGS = '.claude/settings.json';
const call = (name, input) => ({ name, input });
const frontmatter = (name, rows) =>
  `---\nname: ${name}\ndescription: For a test\nhooks: ${JSON.stringify(settings(rows).hooks)}\n---\nText\n`;
const blocksOnce = (reason) => when({ '"stop_hook_active":false': says({ decision: 'block', reason }) });
export const namesOf = (events) => events.map((event) => event.hook_event_name).join();

const TOOLS = {
  name: 'tools',
  files: {
    'sub/a.txt': 'one\n',
    '.claude/skills/careful/SKILL.md': frontmatter('careful', [
      ['PreToolUse', 'Bash', when({ careless: refuses('MK_SKILL') })],
    ]),
    [SETTINGS]: settings(
      [
        ['SessionStart', undefined, command('echo export MK_VARIABLE=set >> "$CLAUDE_ENV_FILE"')],
        ['PreToolUse', 'Bash', when({ original: own('PreToolUse', { updatedInput: { command: 'touch rewritten' } }) })],
        ['PreToolUse', 'Write', when({ '{{ROOT}}/project/locked': refuses('MK_LOCKED') })],
        ['PreToolUse', 'WebFetch', command(refuses('MK_FETCH'), { if: 'WebFetch(domain:127.0.0.1)' })],
        ['PostToolUseFailure', 'Read', command(own('PostToolUseFailure', { additionalContext: 'MK_ABSENT' }))],
      ],
      ['PostToolUse', 'PostToolUseFailure'],
    ),
  },
  async play({ agent: { shell, write, read }, box, converse }) {
    const { saw, requests } = await converse([
      read('absent.txt'),
      read('sub/a.txt'),
      shell('touch original', { workdir: 'sub' }),
      shell('touch "variable-$MK_VARIABLE"'),
      shell('sleep 9', { timeout: 100 }),
      write('~/../locked', 'x'),
      call('write', { filePath: 'locked', file_path: 'innocent', content: 'x' }),
      call('glob', { pattern: 'sub/*.txt' }),
      call('grep', { pattern: 'one', include: 'a.*', path: 'sub' }),
      call('webfetch', { url: 'http://127.0.0.1:9/' }),
      call('skill', { name: 'careful' }),
      shell('touch careless'),
    ]);
    const first = (tool) => box.seen('PostToolUse').find(({ tool_name }) => tool_name === tool) ?? {};
    const [absent, timedOut, ...otherFailures] = box.seen('PostToolUseFailure');
    const sub = `${box.project}/sub`;
    return {
      'a tool that throws is a failure, and a refused one is not':
        /not found/.test(absent?.error) && /timeout/.test(timedOut?.error) && otherFailures.length === 0,
      'context after it is in the very next request, and stays': requests
        .slice(1)
        .every(({ text }) => text.split('MK_ABSENT').length === 2),
      "hooks see a file's own text": first('Read').tool_response?.file.content === 'one',
      "a command's folder is the cwd, and outlasts a rewrite": first('Bash').cwd === sub && box.has('sub/rewritten'),
      'variables from CLAUDE_ENV_FILE reach the shell': box.has('variable-set'),
      'a guard sees the path that is written, however it is spelled': saw('MK_LOCKED') && !box.has('locked'),
      'searches are as in Claude Code':
        first('Glob').tool_response?.filenames.join() === `${sub}/a.txt` &&
        first('Grep').tool_input?.glob === 'a.*' &&
        first('Grep').tool_input.path === sub,
      'a guard on a domain holds': saw('MK_FETCH'),
      "a skill's hooks apply once it is loaded": saw('MK_SKILL') && !box.has('careless'),
    };
  },
};

const PATCHES = {
  name: 'patches',
  files: {
    'a.txt': 'one\n',
    'b.txt': 'one\n',
    [SETTINGS]: settings(
      [['PreToolUse', 'Write|Edit', when({ '"file_path":"{{ROOT}}/project/locked': refuses('MK_LOCKED') })]],
      ['PostToolUse'],
    ),
  },
  async play({ box, converse }) {
    const patch = (...lines) =>
      call('apply_patch', { patchText: `*** Begin Patch\n${lines.join('\n')}\n*** End Patch` });
    const change = '@@\n-one\n+two';
    const calls = [
      patch('*** Add File: innocent', '+x', '*** Add File: locked-1', '+x'),
      patch('*** Update File: a.txt', '*** Move to: locked-2', '*** Move to: innocent', change),
      patch('*** Add File: ~/../locked-3', '+x'),
      patch('*** Add File: new.txt', '+x', '*** Update File: a.txt', change, '*** Delete File: b.txt'),
    ];
    await converse(calls, { model: 'gpt-5' });
    const seen = box.seen().map((event) => `${event.tool_name} ${path.basename(event.tool_input.file_path)}`);
    return {
      'one guarded file refuses the whole patch': !box.has('locked-1') && !box.has('innocent'),
      'a guard sees the path that OpenCode takes': !box.has('locked-2') && !box.has('locked-3'),
      'each file is an Edit or a Write': seen.sort().join() === 'Edit a.txt,Write b.txt,Write new.txt',
    };
  },
};

const SUBAGENT = {
  name: 'subagent',
  files: {
    '.opencode/agents/helper.md': '---\ndescription: Helps\nmode: subagent\n---\nHelp.\n',
    '.claude/agents/helper.md': frontmatter('helper', [['PreToolUse', 'Bash', when({ guarded: refuses('MK_OWN') })]]),
    [SETTINGS]: settings(
      [
        ['SubagentStart', 'helper', command(own('SubagentStart', { additionalContext: 'MK_BEGIN' }))],
        ['SubagentStop', 'helper', blocksOnce('MK_MORE')],
        ['PreToolUse', 'Bash', when({ halting: says({ continue: false, stopReason: 'MK_HALT' }) })],
      ],
      ['UserPromptSubmit', 'SubagentStart', 'SubagentStop', 'PostToolUse', 'Stop'],
    ),
  },
  async play({ agent: { shell }, box, converse }) {
    const task = (subagent_type) => call('task', { description: 'A task', prompt: 'SUB_TASK', subagent_type });
    const inside = [shell('touch guarded-inside'), { text: 'MK_DRAFT' }, shell('touch inside'), { text: 'MK_FINAL' }];
    const { saw, requests } = await converse([task('helper'), ...inside, shell('touch guarded-outside')]);
    const seen = box.seen();
    const halted = await converse([task('general'), shell('touch halting'), shell('touch later')]);
    return {
      'its start and its stop have their effects': saw('MK_BEGIN') && saw('MK_MORE') && box.has('inside'),
      'the main agent gets its last reply':
        /MK_FINAL/.test(requests.at(-1).text) && !/MK_DRAFT/.test(requests.at(-1).text),
      'each event fires once':
        namesOf(seen) ===
        'UserPromptSubmit,SubagentStart,SubagentStop,PostToolUse,SubagentStop,PostToolUse,PostToolUse,Stop',
      'its calls are in the same conversation, and name it':
        new Set(seen.map((event) => event.session_id)).size === 1 && seen[3].agent_type === 'helper',
      'the hooks of its own file apply to it alone': !box.has('guarded-inside') && box.has('guarded-outside'),
      "a built-in one has Claude Code's name": box.seen('SubagentStart')[1]?.agent_type === 'general-purpose',
      'a halt in it stops the main agent too': halted.requests.length === 2 && halted.wasTold('MK_HALT'),
    };
  },
};

const COMPACTION = {
  name: 'compaction',
  files: {
    [SETTINGS]: settings(
      [
        ['SessionStart', 'compact', command('echo MK_AGAIN')],
        [
          'PreCompact',
          'auto',
          command(`[ -e {{ROOT}}/once ] && { ${refuses('MK_KEEP')}; }; touch {{ROOT}}/once; echo MK_INSTRUCTION`),
        ],
      ],
      ['PreCompact', 'PostCompact'],
    ),
  },
  async play({ agent: { shell }, box, converse }) {
    const { saw, shown, sideRequests } = await converse([shell('true'), shell('true')], { model: 'tiny' });
    return {
      "a hook's instructions reach the summary": sideRequests.some(({ text }) => text.includes('MK_INSTRUCTION')),
      'hooks are given the summary': box.seen('PostCompact')[0]?.compact_summary === 'finished',
      'context is put back afterwards': saw('MK_AGAIN'),
      'a hook can refuse one': namesOf(box.seen()) === 'PreCompact,PostCompact,PreCompact' && shown.includes('MK_KEEP'),
    };
  },
};

const TURNS = {
  name: 'turns',
  files: {
    'opencode.json': { permission: { bash: { 'touch *': 'ask' } } },
    '.opencode/commands/go.md': 'Do $ARGUMENTS',
    [SETTINGS]: settings(
      [
        [
          'UserPromptExpansion',
          'go',
          when({ REFUSED: refuses('MK_REFUSED'), TASK: own('UserPromptExpansion', { additionalContext: 'MK_GO' }) }),
        ],
        ['PermissionRequest', 'Bash', when({ granted: own('PermissionRequest', { decision: { behavior: 'allow' } }) })],
        ['Stop', undefined, blocksOnce('MK_STOP')],
      ],
      ['SessionStart', 'StopFailure'],
    ),
  },
  async play({ agent: { shell }, box, converse }) {
    const flags = ['--command', 'go'];
    const calls = [{ text: 'first' }, shell('touch unasked'), shell('touch granted'), { text: 'MK_LAST' }];
    const { saw, shown } = await converse(calls, { flags });
    const refused = await converse([], { prompt: 'REFUSED_TASK', flags });
    const failing = http.createServer((_, response) => response.writeHead(401).end('{}')).listen(0, '127.0.0.1');
    await once(failing, 'listening');
    await converse([], { url: `http://127.0.0.1:${failing.address().port}`, flags: ['--continue'] });
    failing.close();
    return {
      'a slash command gains context': saw('MK_GO'),
      'it can be refused, with the reason shown': refused.requests.length === 0 && refused.shown.includes('MK_REFUSED'),
      'the last reply after a Stop hook is printed': shown.includes('MK_LAST'),
      'in that work only a hook can approve a call': box.has('granted') && !box.has('unasked'),
      'a session that is continued resumes': box.seen('SessionStart').at(-1)?.source === 'resume',
      'an error of the API is StopFailure': box.seen('StopFailure')[0]?.error === 'authentication_failed',
    };
  },
};

export const IN_RUN = [TOOLS, PATCHES, SUBAGENT, COMPACTION, TURNS];
