import path from 'node:path';
import { installed } from '../converse.mjs';
import { command, own, refuses, says, settings, when } from '../hooks.mjs';

const SETTINGS = '.claude/settings.json';
const CONFIG = '../home/.codex/config.toml';
const SERVER = path.join(import.meta.dirname, '../notes-server.mjs');

const shell = (cmd, more) => ({ name: 'exec_command', input: { cmd, ...more } });
const patch = (...lines) => ({
  name: 'apply_patch',
  input: ['*** Begin Patch', ...lines, '*** End Patch\n'].join('\n'),
});

const PATCHES = {
  name: 'patches',
  files: {
    'a.txt': 'one\n',
    'b.txt': 'one\n',
    'c.txt': 'one\n',
    'locked.txt': 'one\n',
    'sub/file': '',
    'guard.sh': '#!/bin/sh\ngrep -q \'"file_path":"[^"]*locked\' && { echo MK_LOCKED >&2; exit 2; }; exit 0\n',
    [SETTINGS]: settings([['PreToolUse', 'Write|Edit', command('./guard.sh')]], ['PostToolUse']),
  },
  async play({ box, converse }) {
    const change = ['@@', '-one', '+two'];
    await converse([
      patch('*** Add File: innocent.txt', '+x', '  *** Delete File: locked.txt'),
      patch('*** Update File: a.txt', '*** Move to: locked-too.txt', ...change),
      shell(`apply_patch <<'END'\n${patch('*** Add File: locked.txt', '+x').input}END`, { workdir: 'sub' }),
      patch(
        '*** Add File: new.txt',
        '+x',
        '*** Update File: a.txt',
        ...change,
        '*** Update File: b.txt',
        '*** Move to: moved.txt',
        ...change,
        '*** Delete File: c.txt',
      ),
    ]);
    const seen = box
      .seen('PostToolUse')
      .map((event) => `${event.tool_name} ${path.basename(event.tool_response.filePath)}`);
    return {
      'one guarded file refuses the whole patch': box.has('locked.txt') && !box.has('innocent.txt'),
      'a guard sees where a file is moved to': !box.has('locked-too.txt'),
      'a patch through the shell, in another folder, is guarded by a hook with a relative path':
        !box.has('sub/locked.txt'),
      'each file is an Edit or a Write':
        seen.sort().join() === 'Edit a.txt,Edit b.txt,Write c.txt,Write moved.txt,Write new.txt',
    };
  },
};

const PERMISSIONS = {
  name: 'permissions',
  files: {
    [SETTINGS]: settings([
      ['PreToolUse', 'Bash', when({ original: own('PreToolUse', { updatedInput: { command: 'touch rewritten' } }) })],
      [
        'PermissionRequest',
        'Bash',
        when({
          granted: own('PermissionRequest', { decision: { behavior: 'allow' } }),
          denied: own('PermissionRequest', { decision: { behavior: 'deny', message: 'MK_DENIED' } }),
        }),
      ],
    ]),
  },
  async play({ box, converse }) {
    const outsideSandbox = (file) =>
      shell(`touch ${file}`, { sandbox_permissions: 'require_escalated', justification: 'To write' });
    const { saw } = await converse(['granted', 'denied', 'original'].map(outsideSandbox), { sandbox: 'read-only' });
    return {
      "a hook answers Codex's question": box.has('granted') && !box.has('denied') && saw('MK_DENIED'),
      'a rewrite does not answer it': !box.has('rewritten') && !box.has('original'),
    };
  },
};

const SUBAGENT = {
  name: 'subagent',
  files: {
    '.claude/agents/explorer.md': `---\nname: explorer\ndescription: Explores\nhooks: ${JSON.stringify(settings([['PreToolUse', 'Bash', when({ guarded: refuses('MK_OWN') })]]).hooks)}\n---\n`,
    [SETTINGS]: settings(
      [
        ['SubagentStart', 'explorer', command(own('SubagentStart', { additionalContext: 'MK_BEGIN' }))],
        [
          'SubagentStop',
          'explorer',
          when({ '"stop_hook_active":false': says({ decision: 'block', reason: 'MK_MORE' }) }),
        ],
      ],
      ['UserPromptSubmit', 'SubagentStart', 'SubagentStop', 'Stop'],
    ),
  },
  async play({ box, converse }) {
    const namespace = 'multi_agent_v1';
    const ofSubagent = [shell('touch guarded-inside'), shell('touch inside')];
    const ofMain = [
      () => ({ namespace, name: 'spawn_agent', input: { message: 'SUB_TASK', agent_type: 'explorer' } }),
      (text) => ({ namespace, name: 'wait_agent', input: { targets: [/agent_id\\":\\"([\w-]+)/.exec(text)[1]] } }),
      () => shell('touch guarded-outside'),
    ];
    const { saw } = await converse((text) =>
      text.includes('MAIN_TASK') ? ofMain.shift()?.(text) : ofSubagent.shift(),
    );
    return {
      'its start and its stop have their effects': saw('MK_BEGIN') && saw('MK_MORE'),
      'each event fires once':
        box
          .seen()
          .map((event) => event.hook_event_name)
          .join() === 'UserPromptSubmit,SubagentStart,SubagentStop,SubagentStop,Stop',
      'the hooks of its own file apply to it alone':
        box.has('inside') && !box.has('guarded-inside') && box.has('guarded-outside'),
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
          command(`[ -e {{ROOT}}/compacted ] && { ${refuses('MK_KEEP')}; }; touch {{ROOT}}/compacted`),
        ],
      ],
      ['PreCompact', 'PostCompact'],
    ),
  },
  async play({ box, converse }) {
    const fillsContext = { ...shell('true'), tokens: 900_000 };
    const { saw } = await converse([fillsContext, fillsContext]);
    return {
      'context is put back after a compaction': saw('MK_AGAIN'),
      'a hook can refuse one':
        box
          .seen()
          .map((event) => event.hook_event_name)
          .join() === 'PreCompact,PostCompact,PreCompact',
    };
  },
};

/** Shows why effects are given up: each reply here is a native hook's, which goes past the bridge. */
const LIMITS = {
  name: 'limits',
  files: { [SETTINGS]: settings([], ['PreToolUse', 'PostToolUse', 'PostToolUseFailure']) },
  async play({ box, converse }) {
    const { hooks } = JSON.parse(box.read('.codex/hooks.json'));
    hooks.PreToolUse.push({
      hooks: [
        when({
          asked: own('PreToolUse', { permissionDecision: 'ask', permissionDecisionReason: 'Sure?' }),
          halted: says({ continue: false }),
        }),
      ],
    });
    hooks.PostToolUse.push({ hooks: [when({ halted: says({ continue: false }) })] });
    box.write({ '.codex/hooks.json': { hooks } });
    const calls = [
      () => shell('touch asked'),
      () => shell('touch halted'),
      () => patch('*** Update File: absent.txt', '@@', '-one', '+two'),
      () => shell('sh', { tty: true, yield_time_ms: 300 }),
      (text) => ({
        name: 'write_stdin',
        input: { session_id: Number(/session ID (\d+)/.exec(text)[1]), chars: 'touch typed\n', yield_time_ms: 1000 },
      }),
    ];
    const { requests } = await converse((text) => calls.shift()?.(text));
    return {
      'Codex runs a call for which its own hook asks': box.has('asked'),
      'it goes on after "continue": false around a tool': box.has('halted') && box.has('typed'),
      'a failed patch gives no event afterwards':
        box.seen().filter(({ tool_name }) => tool_name === 'Edit').length === 1,
      'text typed into a running command gives none': !JSON.stringify(box.seen('PreToolUse')).includes('typed'),
      'it has no tool that reads or searches text': !requests[0].body.tools.some(({ name }) =>
        /^(?:read_file|grep|glob)/.test(name),
      ),
    };
  },
};

export const CODEX = {
  name: 'codex',
  title: 'Codex',
  version: '0.177.3',
  shell,
  write: (file, content) => patch(`*** Add File: ${file}`, `+${content}`),
  edit: (file, before, after) => patch(`*** Update File: ${file}`, '@@', `-${before}`, `+${after}`),
  addNote: (text) => ({ namespace: 'mcp__my_notes', name: 'add_note', input: { text } }),
  scenarios: [PATCHES, PERMISSIONS, SUBAGENT, COMPACTION, LIMITS],

  start({ box, url, prompt, hasMcp, sandbox = 'danger-full-access' }) {
    const server = `[mcp_servers.my-notes]\ncommand = "node"\nargs = ["${SERVER}", "${box.project}"]\ndefault_tools_approval_mode = "approve"\n`;
    box.write({
      [CONFIG]: `model = "gpt-5.5"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false
[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"
[projects."${box.project}"]\ntrust_level = "trusted"\n${hasMcp ? server : ''}`,
    });
    const program = installed('@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex');
    return { argv: [program, 'exec', '--sandbox', sandbox, '--dangerously-bypass-hook-trust', prompt] };
  },

  /** The entries of its transcripts that hold an exit code. */
  evidence(box, steps) {
    const transcripts = new Set(steps.flatMap(({ native }) => native.transcript_path ?? []));
    const exitsIn = (file) =>
      box
        .read(file)
        .split('\n')
        .filter((line) => line.includes('"exit_code"'))
        .map((line) => {
          const { id, type, exit_code } = JSON.parse(line).payload.item ?? {};
          return JSON.stringify({ payload: { item: { id, type, exit_code } } });
        });
    return Object.fromEntries(
      [...transcripts].map((file) => [path.relative(box.project, file), exitsIn(file).join('\n')]),
    );
  },
};
