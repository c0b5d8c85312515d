import { describeRule, GUARD, matching, on, pre, SETTINGS } from '../support.js';

const tools = (...matchers) => matchers.map((matcher) => matching(matcher));
const agent = (name) => `---\nname: ${name}\ndescription: Reviews\n---\n`;
const inPlugin = (settings, files = {}, manifest = {}) => ({
  'project/.claude-plugin/plugin.json': { name: 'tools', ...manifest },
  ...files,
  'project/hooks/hooks.json': settings[SETTINGS],
});

describeRule('matcher-syntax', {
  wrong: [
    ...tools('Bash.', 'Bash.+', 'Edit.*ts', 'Write|Read\\w+.md', 'Edit;Write', 'Edit\\|Write', 'Edit+Write', '!Read'),
    ...tools('package.json', '.env', '.*.py', 'src/*', '**/*.ts', '[Edit|Write]', 'mcp__*__write', '{Edit,Write}'),
    matching('/deploy', 'UserPromptExpansion'),
  ],
  sound: [
    ...tools(
      'Bash.*',
      'Bash$',
      'Read.*Resource.*',
      'Task.+',
      'Bash|Bash.+',
      '[Bb]ash',
      '[EW].*',
      '.*delete.*',
      '.*edit',
    ),
    ...tools('mcp__*__*', 'mcp__github__create_*', 'Web*Fetch', 'mcp__fs__.*.read', '^(?!Bash$).+', '(?<!Multi)Edit'),
    matching('Bash|web.run'),
    matching('deploy|/deploy', 'UserPromptExpansion'),
  ],
});

describeRule('matcher-unknown', {
  wrong: tools('Wrtie|mcp__.*', 'Terminal.*', 'mcp_github_.*'),
  sound: tools('Notebook|mcp__.*', 'Bash|Shell|mcp__.*', 'mcp_fs_.*|mcp__fs__.*', 'Create|Web.*', 'Update|Task.*'),
});

describeRule('slow-matcher', {
  wrong: tools('Bash|^mcp__db__(\\w+)+x$', '^(?:mcp__)(ab|ab)*$', '^mcp__[a-z]+__v(\\d+)*$', '^([A-Z]+)*$'),
  sound: tools('^mcp__(\\w+__)?(read|write)+$', '^(Edit|Write)+$', '^mcp__([a-z]+_)*delete$'),
});

const models = (...matchers) => matchers.map((matcher) => matching(matcher, 'PreModelSwitch'));
describeRule('matcher-model', {
  wrong: [
    ...models('claude-opus-4-5-20251101', 'opus', 'sonnet|claude-haiku-4-5', 'opus-4-6', 'claude-opus-4'),
    ...models('claude-opus-4-6\\[1m\\]', 'us.anthropic.claude-opus-4-5.*', '^claude-sonnet-4-5-\\d{8}$'),
  ],
  sound: [
    ...models('claude-opus-4-5', '.*opus.*', 'claude-opus-9', 'claude-opus-5-[7-9]', 'claude-opus-4-5(-20251101)?'),
    ...models('claude-opus-4-5|claude-opus-4-5-20251101', 'my-gateway-model'),
  ],
});

const REVIEWER = { 'project/agents/any.md': agent('reviewer') };
const stopping = (matcher, files = {}) => on('SubagentStop', 'cat >/dev/null', { matcher, files });
describeRule('matcher-agent', {
  wrong: [
    ...['reviewer', '^reviewer$', 'Plan|reviewer'].map((matcher) => inPlugin(stopping(matcher), REVIEWER)),
    stopping('explore'),
    stopping('Task'),
    stopping('code_reviewer', { 'project/.claude/agents/a.md': agent('code-reviewer') }),
  ],
  sound: [
    ...['tools:reviewer', 'reviewer|tools:reviewer', '.*reviewer'].map((matcher) =>
      inPlugin(stopping(matcher), REVIEWER),
    ),
    inPlugin(stopping('reviewer'), { ...REVIEWER, 'project/.claude/agents/a.md': agent('reviewer') }),
    stopping('Explore|from-a-flag'),
  ],
});

const SERVERS = { db: { command: 'db-server' } };
describeRule('matcher-plugin-server', {
  wrong: [
    inPlugin(matching('mcp__db__query'), { 'project/.mcp.json': { mcpServers: SERVERS } }),
    inPlugin(matching('mcp__db__(drop|query)'), { 'project/.mcp.json': SERVERS }),
    inPlugin(matching('mcp__db__.*'), {}, { mcpServers: SERVERS }),
  ],
  sound: [
    'mcp__plugin_tools_db__.*',
    'mcp__(plugin_tools_)?db__.*',
    'mcp__db__query|mcp__.*db__query',
    'mcp__other__.*',
  ].map((matcher) => inPlugin(matching(matcher), {}, { mcpServers: SERVERS })),
});

describeRule('matcher-unwatched', {
  wrong: [matching('.*\\.ts$', 'FileChanged')],
  sound: [
    matching('*', 'FileChanged'),
    {
      ...matching('.*\\.ts$', 'FileChanged'),
      'home/.claude/settings.json': on(
        'SessionStart',
        `echo '{"hookSpecificOutput":{"hookEventName":"SessionStart","watchPaths":["/srv"]}}'`,
      )[SETTINGS],
    },
  ],
});

const marketplace = (entry = {}) => ({
  'project/.claude-plugin/marketplace.json': {
    name: 'team',
    owner: { name: 'Team' },
    plugins: [{ name: 'tools', source: './tools', ...entry }],
  },
  'project/tools/guard.sh': GUARD,
});
const served = (command, files = {}) => ({
  ...marketplace(),
  ...files,
  'project/tools/hooks/hooks.json': pre(command)[SETTINGS],
});
describeRule('plugin-path', {
  wrong: [
    served('"$CLAUDE_PLUGIN_ROOT"/../guard.sh'),
    served('"$CLAUDE_PROJECT_DIR"/tools/guard.sh'),
    served('"$CLAUDE_PLUGIN_ROOT"/run.sh', { 'project/tools/run.sh': '#!/bin/sh\n. "$(dirname "$0")/../guard.sh"\n' }),
    inPlugin(pre('"$CLAUDE_PROJECT_DIR"/hooks/guard.sh'), { 'project/hooks/guard.sh': GUARD }),
    marketplace(pre('"$CLAUDE_PLUGIN_ROOT"/../guard.sh')[SETTINGS]),
  ],
  sound: [
    served('"$CLAUDE_PLUGIN_ROOT"/hooks/../guard.sh'),
    served('"$CLAUDE_PROJECT_DIR"/guard.sh'),
    marketplace(pre('"$CLAUDE_PLUGIN_ROOT"/guard.sh')[SETTINGS]),
  ],
});
