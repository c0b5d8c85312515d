// What hooks do, beyond the portable eighteen. These conversations are stored as cases.
import { command, own, refuses, says, settings, when } from '../hooks.mjs';

const SETTINGS = '.claude/settings.json';

const DECISIONS = {
  name: 'decisions',
  files: {
    [SETTINGS]: settings(
      [
        ['SessionStart', 'startup', command('echo MK_START')],
        ['UserPromptSubmit', undefined, when({ REFUSED: refuses('MK_REFUSED'), TASK: 'echo MK_PROMPT' })],
        [
          'PreToolUse',
          'Bash',
          when({
            denied: own('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'MK_DENY ü→日本' }),
            asked: own('PreToolUse', { permissionDecision: 'ask', permissionDecisionReason: 'MK_ASK' }),
            allowed: own('PreToolUse', { permissionDecision: 'allow' }),
            original: own('PreToolUse', { updatedInput: { command: 'touch rewritten' } }),
            noted: own('PreToolUse', { additionalContext: 'MK_NOTE' }),
            crashed: 'exit 3',
          }),
        ],
        ['PreToolUse', 'Bash', when({ 'slow-open': 'sleep 30' }, { timeout: 2 })],
        ['PreToolUse', 'Bash', when({ 'slow-closed': 'sleep 30' }, { timeout: 2, onFailure: 'block' })],
        ['PostToolUseFailure', 'Bash', command(own('PostToolUseFailure', { additionalContext: 'MK_FAILED' }))],
        ['Stop', undefined, when({ '"stop_hook_active":false': says({ decision: 'block', reason: 'MK_STOP' }) })],
      ],
      ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'PostToolUseFailure', 'Stop', 'SessionEnd'],
    ),
    '../home/.claude/settings.json': settings([['PreToolUse', 'Bash', when({ personal: refuses('MK_USER') })]]),
  },
  async play({ agent: { shell }, box: { has, seen }, converse }) {
    const touched = [
      'denied',
      'asked',
      'allowed',
      'original',
      'noted',
      'crashed',
      'slow-open',
      'slow-closed',
      'personal',
    ];
    const calls = [
      ...touched.map((file) => shell(`touch ${file}`)),
      shell('echo printed'),
      shell('echo broken; exit 3'),
    ];
    // The second round of work, after the Stop hook's refusal, has a tool call of its own.
    const { saw, wasTold } = await converse([...calls, { text: 'first answer' }, shell('touch continued')]);
    const [stops, prompts, starts, ends] = ['Stop', 'UserPromptSubmit', 'SessionStart', 'SessionEnd'].map(seen);
    const refused = await converse([], { prompt: 'REFUSED_TASK' });
    const [failure, ...otherFailures] = seen('PostToolUseFailure');
    return {
      'context at the start and with a prompt reaches the model': saw('MK_START') && saw('MK_PROMPT'),
      'a deny refuses': !has('denied') && saw('MK_DENY ü→日本'),
      'an ask that nobody answers refuses, and says why': !has('asked') && wasTold('MK_ASK'),
      'an allow, a crash and a timeout let the call run': has('allowed') && has('crashed') && has('slow-open'),
      'a timeout that fails closed refuses': !has('slow-closed'),
      'a rewrite runs': has('rewritten') && !has('original'),
      'context before a tool arrives': has('noted') && saw('MK_NOTE'),
      "the user's own settings apply": !has('personal') && saw('MK_USER'),
      "a command's output is its stdout": seen('PostToolUse').some(
        (event) => event.tool_response.stdout?.trim() === 'printed',
      ),
      'a failed command is a failure': /^Exit code 3\b.*broken/s.test(failure?.error) && otherFailures.length === 0,
      'context after a failure arrives': saw('MK_FAILED'),
      'Stop knows when it is in its loop':
        has('continued') && stops.map((stop) => stop.stop_hook_active).join() === 'false,true',
      'Stop is given the last reply': stops[0]?.last_assistant_message === 'first answer',
      'the start, the prompt and the end each fire once': [starts, prompts, ends].every(({ length }) => length === 1),
      'a refused prompt stays from the model': !refused.saw('REFUSED_TASK'),
    };
  },
};

const FILES = {
  name: 'files',
  files: {
    'src/a.txt': 'one\ntwo\n',
    'src/locked.txt': 'one\ntwo\n',
    'secret.txt': 'MK_CONTENT\n',
    'token.txt': 'MK_TOKEN\n',
    [SETTINGS]: settings(
      [
        ['PreToolUse', 'Edit', when({ '"new_string":"FORBIDDEN': refuses('MK_EDIT') })],
        ['PreToolUse', 'Edit', command(refuses('MK_LOCKED'), { if: 'Edit(src/locked.txt)' })],
        ['PreToolUse', 'Read', when({ '"file_path":"{{ROOT}}/project/secret.txt"': refuses('MK_READ') })],
        [
          'PreToolUse',
          'Write',
          when({
            draft: own('PreToolUse', {
              updatedInput: { file_path: '{{ROOT}}/project/final.txt', content: 'signed\n' },
            }),
          }),
        ],
        [
          'PostToolUse',
          'Bash',
          when({
            MK_TOKEN: own('PostToolUse', {
              updatedToolOutput: { stdout: 'MK_REDACTED', stderr: '', interrupted: false },
            }),
          }),
        ],
        ['PostToolUse', 'Edit', command(refuses('MK_LINT'))],
      ],
      ['PreToolUse', 'PostToolUse'],
    ),
  },
  async play({ agent: { shell, write, edit, read }, box, converse }) {
    const at = (file) => `${box.project}/${file}`;
    const { saw } = await converse([
      ...(read ? [read(at('secret.txt')), read(at('src/a.txt'))] : []),
      edit(at('src/a.txt'), 'one', 'FORBIDDEN'),
      edit('src/locked.txt', 'one', 'changed'),
      edit(at('src/a.txt'), 'two', 'three'),
      write(at('draft.txt'), 'unsigned'),
      shell('cat token.txt'),
    ]);
    const edited = box.seen('PostToolUse').filter(({ tool_name }) => tool_name === 'Edit');
    const { old_string, new_string } = edited[0]?.tool_input ?? {};
    return {
      ...(read && { 'a guard on a read holds': saw('MK_READ') && !saw('MK_CONTENT') }),
      "a guard on an edit's text holds": box.read('src/a.txt') === 'one\nthree\n' && saw('MK_EDIT'),
      'an if rule sees a relative path as an absolute one':
        box.read('src/locked.txt') === 'one\ntwo\n' && saw('MK_LOCKED'),
      'hooks see an edit as Claude Code gives it':
        edited.length === 1 &&
        old_string === 'two' &&
        new_string === 'three' &&
        edited[0].tool_response.filePath === at('src/a.txt'),
      'feedback after an edit arrives': saw('MK_LINT'),
      'a rewrite of a write is what is written': box.read('final.txt') === 'signed\n' && !box.has('draft.txt'),
      'the model sees only the replaced output': saw('MK_REDACTED') && !saw('MK_TOKEN'),
    };
  },
};

const HALT = {
  name: 'halt',
  files: {
    [SETTINGS]: settings([
      ['PostToolUse', 'Bash', when({ last: says({ continue: false, stopReason: 'MK_HALT' }) })],
      ['Stop', undefined, when({ '"stop_hook_active":false': says({ decision: 'block', reason: 'MK_STOP' }) })],
    ]),
  },
  async play({ agent: { shell, write }, box, converse }) {
    const { saw, wasTold } = await converse([shell('touch last'), write(`${box.project}/later`, 'x')]);
    return {
      'no tool runs after a halt, also one without hooks': box.has('last') && !box.has('later'),
      'its reason is told': wasTold('MK_HALT'),
      'a Stop hook does not undo it': !saw('MK_STOP'),
    };
  },
};

const MCP = {
  name: 'mcp',
  files: (agent) => ({
    ...agent.mcpFiles,
    [SETTINGS]: settings(
      [
        [
          'PreToolUse',
          'mcp__my-notes__add-note',
          when({
            private: refuses('MK_MCP'),
            rough: own('PreToolUse', { updatedInput: { text: 'polished' } }),
          }),
        ],
      ],
      ['PostToolUse'],
    ),
  }),
  async play({ agent: { addNote }, box, converse }) {
    const { saw } = await converse(
      ['private', 'rough'].map((text) => addNote(text)),
      { hasMcp: true },
    );
    const [{ tool_name, tool_response } = {}] = box.seen('PostToolUse');
    return {
      'a guard on an MCP tool holds, and a rewrite runs': saw('MK_MCP') && box.read('notes.txt') === 'polished\n',
      'it has its name and its result as in Claude Code':
        tool_name === 'mcp__my-notes__add-note' && tool_response[0].text === 'noted polished',
    };
  },
};

export const EFFECTS = [DECISIONS, FILES, HALT, MCP];
