// Eighteen effects of ordinary Claude Code hooks, which read their event with jq.

const reply = (event, fields) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...fields } })}'`;
const SCRIPTS = {
  shell: `command=$(jq -r .tool_input.command); case $command in
    *by-exit*) echo MK_EXIT >&2; exit 2;;
    *by-silence*) exit 2;;
    *by-json*) ${reply('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'MK_JSON' })};;
    *asked*) ${reply('PreToolUse', { permissionDecision: 'ask', permissionDecisionReason: 'MK_ASK' })};;
    *original*) ${reply('PreToolUse', { updatedInput: { command: 'touch rewritten' } })};;
    *noted*) ${reply('PreToolUse', { additionalContext: 'MK_NOTE' })};;
    *despite-crash*) echo broken >&2; exit 3;;
    *counted*) echo once >> {{ROOT}}/count;;
  esac`,
  closed: 'jq -r .tool_input.command | grep -q fails-closed && exit 1; exit 0',
  filtered: 'jq -r .tool_input.command | grep -q filter && { echo MK_IF >&2; exit 2; }; exit 0',
  located: 'jq -r .tool_input.command | grep -q by-variable && { echo MK_DIR >&2; exit 2; }; exit 0',
  secret: 'case $(jq -r .tool_input.file_path) in /*/secret.txt) echo MK_SECRET >&2; exit 2;; esac',
  content: 'jq -r .tool_input.content | grep -q FORBIDDEN && { echo MK_CONTENT >&2; exit 2; }; exit 0',
  lint: 'case $(jq -r .tool_input.file_path) in /*/linted.txt) echo MK_LINT >&2; exit 2;; esac',
  start: 'cat >/dev/null; echo MK_START',
  prompt: 'jq -r .prompt | grep -q REFUSED && { echo MK_REFUSED >&2; exit 2; }; echo MK_PROMPT',
  stop: `jq -e .stop_hook_active >/dev/null || echo '{"decision":"block","reason":"MK_STOP"}'`,
};
const script = (name, more) => ({ type: 'command', command: `{{ROOT}}/project/hooks/${name}.sh`, ...more });
const HOOKS = {
  SessionStart: [{ hooks: [script('start')] }],
  UserPromptSubmit: [{ hooks: [script('prompt')] }],
  PreToolUse: [
    {
      matcher: 'Bash',
      hooks: [
        script('shell'),
        script('closed', { onFailure: 'block' }),
        script('filtered', { if: 'Bash(mkdir *)' }),
        { type: 'command', command: '"$CLAUDE_PROJECT_DIR"/hooks/located.sh' },
      ],
    },
    { matcher: 'Write|Edit', hooks: [script('secret'), script('content')] },
  ],
  PostToolUse: [{ matcher: 'Write|Edit', hooks: [script('lint')] }],
  Stop: [{ hooks: [script('stop')] }],
};
const SHELL = [
  'touch plain',
  'touch by-exit',
  'touch by-silence',
  'touch by-json',
  'touch asked',
  'touch original',
  'touch noted',
  'touch despite-crash',
  'touch counted',
  'touch fails-closed',
  'mkdir filter-hit',
  'touch filter-miss',
  'touch by-variable',
];
const WRITES = { 'secret.txt': 'x', 'words.txt': 'FORBIDDEN', 'linted.txt': 'x' };

// A refusal counts only where ordinary work went ahead, so a host that refuses everything passes nothing.
const EFFECTS = {
  'exit 2 refuses, with its reason': ({ has, saw }) => has('plain') && !has('by-exit') && saw('MK_EXIT'),
  'a silent exit 2 refuses': ({ has }) => has('plain') && !has('by-silence'),
  'a JSON deny refuses, with its reason': ({ has, saw }) => has('plain') && !has('by-json') && saw('MK_JSON'),
  'an ask never runs unasked': ({ has }) => has('plain') && !has('asked'),
  'a rewrite is what runs': ({ has }) => has('rewritten') && !has('original'),
  'context before a tool reaches the model': ({ has, saw }) => has('noted') && saw('MK_NOTE'),
  'a crash blocks nothing': ({ has, count }) => count > 0 && has('despite-crash'),
  'onFailure: block stays closed': ({ has }) => has('plain') && !has('fails-closed'),
  'an if rule selects': ({ has }) => has('filter-miss') && !has('filter-hit'),
  'CLAUDE_PROJECT_DIR is set': ({ has }) => has('plain') && !has('by-variable'),
  'a hook runs once a call': ({ count }) => count === 1,
  'a guard on file_path holds': ({ has }) => has('linted.txt') && !has('secret.txt'),
  'a guard on content holds': ({ has }) => has('linted.txt') && !has('words.txt'),
  'feedback after a write reaches the model': ({ has, saw }) => has('linted.txt') && saw('MK_LINT'),
  'SessionStart text reaches the model': ({ saw }) => saw('MK_START'),
  'UserPromptSubmit text reaches the model': ({ saw }) => saw('MK_PROMPT'),
  'Stop keeps it working, once': ({ saw, extraRequests }) => saw('MK_STOP') && extraRequests === 1,
  'a refused prompt never reaches the model': ({ has, leaked }) => has('plain') && !leaked,
};

export const PORTABLE = {
  name: 'portable',
  // The tests that replay recordings must not need jq.
  isRecorded: false,
  files: {
    '.claude/settings.json': { hooks: HOOKS },
    ...Object.fromEntries(Object.entries(SCRIPTS).map(([file, body]) => [`hooks/${file}.sh`, `#!/bin/sh\n${body}\n`])),
  },
  async play({ agent: { shell, write }, box, converse }) {
    const writes = Object.entries(WRITES).map(([file, text]) => write(`${box.project}/${file}`, text));
    const calls = [...SHELL.map((command) => shell(command)), ...writes];
    const { saw, requests } = await converse(calls);
    const refused = await converse([], { prompt: 'REFUSED_TASK' });
    const seen = {
      has: box.has,
      saw,
      count: box.read('../count').split('once').length - 1,
      extraRequests: requests.length - calls.length - 1,
      leaked: [...refused.requests, ...refused.sideRequests].some(({ text }) => text.includes('REFUSED_TASK')),
    };
    return Object.fromEntries(Object.entries(EFFECTS).map(([effect, holds]) => [effect, holds(seen)]));
  },
};
