import { describeRule, GUARD, on, plugin, post, pre, RUN_GUARD, SETTINGS } from '../support.js';

const sound = pre({})[SETTINGS];
const text = JSON.stringify(sound);
const frontmatter = (yaml) => `---\nname: ship\ndescription: Use when: shipping\n${yaml}\n---\nShip.\n`;
const yamlHooks = (event, more = '') =>
  `hooks:\n  ${event}:\n    - hooks:\n        - type: command\n          command: cat >/dev/null${more}`;
const ONCE = '\n          once: true';
const inSkill = (yaml) => ({ 'project/.claude/skills/ship/SKILL.md': frontmatter(yaml) });
const onceUnder = (matcher) => inSkill(yamlHooks('PreToolUse', `${ONCE}\n      matcher: "${matcher}"`));
const http = (more) => ({ type: 'http', url: 'http://127.0.0.1:8080/hook', ...more });

describeRule('invalid-json', {
  wrong: [{ [SETTINGS]: text.replace(']}}', '],}}') }, { 'home/.claude/settings.json': `/* mine */${text}` }],
  sound: [{ [SETTINGS]: '' }, { [SETTINGS]: `\uFEFF${text}\r\n` }],
});

describeRule('invalid-frontmatter', {
  wrong: [{ 'project/.claude/agents/a.md': frontmatter('hooks:\n  Stop: [') }],
  sound: [{ 'project/.claude/agents/a.md': frontmatter('tools: [') }],
});

describeRule('missing-hooks-wrapper', {
  wrong: [
    { [SETTINGS]: sound.hooks },
    { 'project/.claude/skills/a/SKILL.md': frontmatter(yamlHooks('Stop').replace('hooks:\n  ', '')) },
  ],
});

describeRule('hooks-dropped', { wrong: [pre({ timeout: '5' }), pre({}, { matcher: ['Bash'] })] });
describeRule('unreadable-file', { wrong: [{ [`${SETTINGS}/inside`]: '' }] });
describeRule('file-too-large', { wrong: [{ [SETTINGS]: ' '.repeat(5 << 20) }] });
describeRule('file-too-deep', { wrong: [{ [SETTINGS]: '['.repeat(5000) }] });

describeRule('missing-plugin', {
  wrong: [
    {
      'home/.claude/plugins/installed_plugins.json': { plugins: { 'a@b': [{ installPath: '/no/such/folder' }] } },
      [SETTINGS]: {
        enabledPlugins: { 'a@b': true },
        extraKnownMarketplaces: {
          b: { source: { source: 'settings', name: 'b', plugins: [{ name: 'a', source: { source: 'npm' } }] } },
        },
      },
    },
  ],
  sound: [{ [SETTINGS]: { enabledPlugins: { 'a@b': true } } }],
});

describeRule('unknown-event', {
  wrong: [on('preToolUse', {}), on('PreCommit', {}), { 'home/.claude/agents/a.md': frontmatter(yamlHooks('OnStop')) }],
});

describeRule('duplicate-key', {
  wrong: [
    { [SETTINGS]: `${text.slice(0, -1)},"hooks":{}}` },
    { [SETTINGS]: text.replace('"matcher"', '"matcher":"Edit","matcher"') },
  ],
  sound: [{ [SETTINGS]: text.replace('"matcher"', '"//":"a","//":"b","matcher"') }],
});

describeRule('misplaced-hooks', {
  wrong: [{ [SETTINGS]: { Hooks: sound.hooks } }, { [SETTINGS]: { permissions: sound } }],
  sound: [{ [SETTINGS]: { _disabledHooks: { Stop: sound.hooks.PreToolUse } } }],
});

describeRule('unread-file', {
  wrong: [
    { 'project/.claude/hooks/hooks.json': sound },
    { 'project/.claude/setting.json': sound },
    { 'project/.claude/settings.yaml': yamlHooks('Stop') },
    { 'project/.claude.json': sound },
    { 'home/.claude/hooks.json': sound.hooks },
    { 'home/.claude/settings.local.json': sound },
    { 'project/.claude/skills/ship.md': frontmatter(yamlHooks('Stop')) },
    { 'project/.claude-plugin/plugin.json': { name: 'a' }, 'project/hooks.json': sound },
    { 'project/.claude-plugin/plugin.json': { name: 'a' }, 'project/.claude-plugin/hooks.json': sound },
    { 'project/.claude/hooks.json': { hooks: sound.hooks.PreToolUse } },
    { 'project/.claude/hooks.json': [{ event: 'post_tool_use', command: 'npm test' }] },
    { 'project/.claude/hooks.yaml': 'pre-tool-use:\n  run: npm test\n' },
    { 'project/.claude/config/settings.json': sound },
    { 'project/.claude/managed-settings.json': sound },
    { 'project/.claude-code/settings.json': sound },
    { 'project/claude/settings.json': sound },
    { 'project/CLAUDE.md': frontmatter(yamlHooks('Stop')) },
    { 'project/.claude/skills/ship/hooks.json': sound },
    { 'project/.claude/agent/a.md': frontmatter(yamlHooks('Stop')) },
    { 'home/.claude.json': sound },
    { [SETTINGS]: sound, 'project/.claude/hooks.json': { hooks: { PostToolUse: sound.hooks.PreToolUse } } },
  ],
  sound: [
    { 'project/.claude/hooks/wiring.json': on('Stop', '{{HOOK}}')[SETTINGS] },

    { 'project/.claude/settings.example.json': sound },
    { 'project/.claude/settings.ci.json': sound },
    { 'project/.claude/hooks/config.json': { blocked: ['rm'] } },
    { 'project/.claude/hooks/config.json': { hooks: { lint: { command: 'eslint' } } } },
    { 'project/.claude/hooks.json': sound, [SETTINGS]: sound },
    {
      'project/.claude-plugin/plugin.json': { name: 'a' },
      'project/.codex-plugin/plugin.json': {},
      'project/hooks.json': sound,
    },
    { 'project/settings.json': pre('~/.claude/hooks/guard.sh')[SETTINGS] },
    { 'home/.claude.json': { mcpServers: { a: { command: 'a' } }, skillUsage: { hooks: {}, setup: {} } } },
    { 'project/.claude-plugin/plugin.json': { name: 'a', hooks: './hooks.json' }, 'project/hooks.json': sound },
  ],
});

describeRule('unknown-field', {
  wrong: [
    pre({ disabled: true }),
    pre({ timeout_seconds: 5 }),
    pre({ matcher: 'Edit' }),
    pre({ env: { A: '1' } }),
    pre({}, { if: 'Bash(git *)' }),
    pre({}, { async: true }),
    pre({}, { matchers: 'Edit' }),
    pre(http({ async: true })),
  ],
  sound: [pre({ description: 'a', _why: 'b', statusMessage: 'c', enabled: true }, { id: 'x', $comment: 'y' })],
});

describeRule('timeout-in-ms', {
  wrong: [1000, 1500, 30_000, 60_000, 180_000].map((timeout) => pre({ timeout })),
  sound: [0.5, 900, 1200, 1800, 3600, 7200].map((timeout) => pre({ timeout })),
});

describeRule('once-ignored', {
  wrong: [
    { 'project/.claude/agents/a.md': frontmatter(yamlHooks('PreToolUse', ONCE)) },
    onceUnder('*'),
    onceUnder('Bash|Edit'),
  ],
  sound: [pre({ once: false }), onceUnder('Bash'), inSkill(yamlHooks('UserPromptSubmit', ONCE))],
});

describeRule('out-of-scope', {
  wrong: [
    inSkill(yamlHooks('PreCompact')),
    { 'project/.claude/agents/team/a.md': frontmatter(yamlHooks('SubagentStart')) },
    { 'project/.claude/commands/team/a.md': frontmatter(yamlHooks('SessionStart')) },
  ],
  sound: [inSkill(yamlHooks('SubagentStart'))],
});

describeRule('on-failure-ignored', {
  wrong: [
    on('Stop', { command: 'cat >/dev/null', onFailure: 'block' }),
    post({ command: 'true', async: true, onFailure: 'block' }),
  ],
  sound: [on('PermissionRequest', http({ onFailure: 'block' }))],
});

describeRule('unsupported-type', {
  wrong: [
    on('SessionEnd', { type: 'prompt', prompt: 'Recap' }),
    on('PermissionRequest', { type: 'agent', prompt: 'Safe?' }),
  ],
  sound: [on('SessionStart', { type: 'mcp_tool', server: 'a', tool: 'b', input: { path: '${cwd}' } })],
});

describeRule('http-variable', {
  wrong: [
    pre(http({ headers: { 'X-Key': '${KEY}' }, allowedEnvVars: ['OTHER'] })),
    pre(http({ url: 'http://127.0.0.1/?key=$KEY' })),
    {
      ...pre(http({ headers: { A: '$KEY' }, allowedEnvVars: ['KEY'] })),
      'home/.claude/settings.json': { httpHookAllowedEnvVars: [] },
    },
  ],
  sound: [pre(http({ headers: { 'X-Price': '$5', 'X-Key': '${KEY}' }, allowedEnvVars: ['KEY'] }))],
});

describeRule('url-not-allowed', {
  wrong: [{ ...pre(http()), 'managed/managed-settings.json': { allowedHttpHookUrls: [] } }],
  sound: [{ ...pre(http()), 'managed/managed-settings.json': { allowedHttpHookUrls: ['http://127.0.0.1:*'] } }],
});

describeRule('twin-disarms', {
  wrong: [
    {
      'home/.claude/settings.json': pre({ command: 'cat', onFailure: 'block' })[SETTINGS],
      ...pre('cat', { matcher: '*' }),
    },
  ],
  sound: [
    { 'home/.claude/settings.json': sound, ...pre({}) },
    { 'managed/managed-settings.json': pre('cat')[SETTINGS], ...pre({ command: 'cat', onFailure: 'block' }) },
    { 'home/.claude/settings.json': pre({ onFailure: 'block' })[SETTINGS], ...pre({}, { matcher: 'Edit' }) },
    { ...plugin(RUN_GUARD, { 'project/guard.sh': GUARD }), ...pre({ timeout: 5 }) },
  ],
});
