// The events that can be recorded without a terminal. Slow ones have small weights.
import { absolute, addGroup } from './setup.mjs';

const TOUCH = { tool_name: 'Bash', tool_input: { command: 'touch original' }, tool_use_id: 'toolu_1' };
const TASK = { task_id: '1', task_subject: 'tidy', task_description: 'tidy up' };
const SUBAGENT = { agent_id: 'a1', agent_type: 'general-purpose' };
const SWITCH = {
  from_model: 'claude-opus-5-6',
  to_model: 'claude-sonnet-4-6',
  requested_model: 'claude-sonnet-4-6',
  source: 'sdk',
};
const QUESTION = { mcp_server_name: 'asker', mode: 'form' };
const SKILL_WITH_SHELL = '---\ndescription: Greets\nallowed-tools: Bash(touch *)\n---\nMAIN_TASK !`touch original`\n';

/** A hook that the trigger needs. It is managed, so that it outlasts most policies. */
function addHelper(setup, event, group) {
  const settings = {};
  addGroup(settings, event, group);
  setup.files['managed/managed-settings.d/00-trigger.json'] = settings;
}

/**
 * `input` is the event's own fields, or makes them from the project's path. `subject` names the field that a matcher sees.
 * `skill` and `agent` say that it can be made to fire after a skill was invoked, and inside a subagent.
 * `needsSkill` and `needsServer` say that it comes from a skill or an MCP server, which must not be turned off.
 * `repeats` says that it fires again after a block. `fragile` says that policy or damage would spoil the observation.
 */
export const EVENTS = {
  PreToolUse: { weight: 30, input: TOUCH, subject: 'tool_name', skill: true, agent: true },
  PostToolUse: {
    weight: 7,
    subject: 'tool_name',
    skill: true,
    agent: true,
    input: { ...TOUCH, tool_response: { stdout: '', stderr: '', interrupted: false, isImage: false } },
  },
  PostToolUseFailure: {
    weight: 3,
    subject: 'tool_name',
    skill: true,
    agent: true,
    input: { ...TOUCH, tool_input: { command: 'sh -c "exit 3"' }, error: 'Exit code 3' },
  },
  PostToolBatch: { weight: 2, input: { tool_calls: [{ ...TOUCH, tool_response: '' }] }, skill: true },
  PermissionRequest: {
    weight: 4,
    input: { tool_name: 'Bash', tool_input: TOUCH.tool_input },
    subject: 'tool_name',
    skill: true,
    agent: true,
  },
  PermissionDenied: {
    weight: 1.5,
    subject: 'tool_name',
    observe: 'fields',
    skill: true,
    input: {
      ...TOUCH,
      permission_mode: 'auto',
      tool_input: { command: 'sh -c "touch ../original"' },
      reason: 'Classifier unavailable',
    },
  },
  PreSkillShellCommand: {
    weight: 2,
    subject: 'tool_name',
    input: {
      ...TOUCH,
      tool_use_id: 'toolu_1:preamble-0',
      command_name: 'greet',
      command_source: 'projectSettings',
      invoked_by: 'user',
    },
    files: { '.claude/skills/greet/SKILL.md': SKILL_WITH_SHELL },
    needsSkill: true,
  },
  UserPromptSubmit: { weight: 8, input: { prompt: 'MAIN_TASK' } },
  UserPromptExpansion: {
    weight: 2,
    subject: 'command_name',
    input: { expansion_type: 'slash_command', command_name: 'greet', command_args: 'x', prompt: '/greet x' },
    files: { '.claude/commands/greet.md': 'MAIN_TASK $ARGUMENTS\n' },
    needsSkill: true,
  },
  Stop: {
    weight: 6,
    input: { stop_hook_active: false, last_assistant_message: 'finished' },
    skill: true,
    repeats: true,
  },
  SubagentStart: { weight: 2, input: SUBAGENT, subject: 'agent_type', skill: true, agent: true },
  SubagentStop: {
    weight: 3,
    subject: 'agent_type',
    skill: true,
    agent: true,
    repeats: true,
    input: { ...SUBAGENT, stop_hook_active: false, agent_transcript_path: absolute('agent.jsonl') },
  },
  StopFailure: { weight: 1, input: { error: 'unknown' }, subject: 'error', skill: true },
  SessionStart: { weight: 6, input: { source: 'startup' }, subject: 'source' },
  Setup: { weight: 1.5, input: { trigger: 'init' }, subject: 'trigger' },
  SessionEnd: { weight: 1.5, input: { reason: 'other' }, subject: 'reason', skill: true },
  PreCompact: { weight: 1.5, input: { trigger: 'manual', custom_instructions: null }, subject: 'trigger', skill: true },
  PostCompact: {
    weight: 1,
    input: { trigger: 'manual', compact_summary: 'finished' },
    subject: 'trigger',
    skill: true,
  },
  PreModelSwitch: { weight: 1.5, input: SWITCH, subject: 'to_model', skill: true },
  PostModelSwitch: { weight: 1, input: SWITCH, subject: 'to_model', skill: true },
  TaskCreated: { weight: 1.5, input: TASK, skill: true },
  TaskCompleted: { weight: 1.5, input: TASK, skill: true },
  MessageDisplay: {
    weight: 1.5,
    input: { turn_id: 't1', message_id: 'm1', index: 0, final: true, delta: 'finished' },
    skill: true,
  },
  Elicitation: {
    weight: 1.5,
    needsServer: true,
    subject: 'mcp_server_name',
    observe: 'fields',
    skill: true,
    input: {
      ...QUESTION,
      message: 'Your name?',
      requested_schema: { type: 'object', properties: { name: { type: 'string' } } },
    },
  },
  ElicitationResult: {
    weight: 1.5,
    needsServer: true,
    subject: 'mcp_server_name',
    observe: 'fields',
    skill: true,
    input: { ...QUESTION, action: 'accept', content: { name: 'user' } },
  },
  WorktreeCreate: {
    weight: 1.5,
    input: { name: 'tree' },
    observe: 'fields',
    prepare: (setup) => Object.assign(setup.files, { 'tree/file': '', 'tree2/file': '' }),
  },
  WorktreeRemove: {
    weight: 1,
    input: { worktree_path: absolute('tree'), cwd: absolute('tree') },
    prepare(setup) {
      setup.files['tree/file'] = '';
      addHelper(setup, 'WorktreeCreate', { hooks: [{ type: 'command', command: `echo ${absolute('tree')}` }] });
    },
  },
  Interrupt: { weight: 0.5, input: { source: 'user', reason: 'stop', via: 'client' }, subject: 'source' },
  Notification: {
    weight: 0.5,
    needsServer: true,
    subject: 'notification_type',
    input: { message: 'Elicitation response for server "asker": accept', notification_type: 'elicitation_response' },
  },
  InstructionsLoaded: {
    weight: 0.5,
    subject: 'load_reason',
    files: { 'sub/CLAUDE.md': 'Be brief.\n', 'sub/file': '' },
    input: (project) => ({
      file_path: `${project}/sub/CLAUDE.md`,
      memory_type: 'Project',
      load_reason: 'nested_traversal',
      trigger_file_path: `${project}/sub/file`,
    }),
  },
  ConfigChange: {
    weight: 0.4,
    subject: 'source',
    fragile: true,
    input: (project) => ({ source: 'local_settings', file_path: `${project}/.claude/settings.local.json` }),
    prepare: (setup) => setup.settings('local'),
  },
  CwdChanged: {
    weight: 0.5,
    files: { 'sub/file': '' },
    input: (project) => ({ cwd: `${project}/sub`, old_cwd: project, new_cwd: `${project}/sub` }),
  },
  FileChanged: {
    weight: 0.4,
    subject: 'file_path',
    files: { watched: '' },
    input: (project) => ({ file_path: `${project}/watched`, event: 'change' }),
    prepare: (setup) =>
      addHelper(setup, 'FileChanged', { matcher: 'watched', hooks: [{ type: 'command', command: 'true' }] }),
  },
  DirectoryAdded: {
    weight: 0.5,
    subject: 'source',
    files: { 'sub/file': '' },
    input: (project) => ({ directory: `${project}/sub`, source: 'register_repo_root' }),
  },
};

/** Gives the event's facts, with its `name` and its whole `input`. */
export function chooseEvent(choose, setup) {
  const weights = Object.fromEntries(Object.entries(EVENTS).map(([name, { weight }]) => [name, weight]));
  const name = choose.weighted('event', weights);
  const facts = EVENTS[name];
  const { project, start, config } = setup.layout;
  for (const [file, content] of Object.entries(facts.files ?? {})) {
    // The home folder has no project skills, so the one that raises the event is the user's there.
    const isUsers = facts.needsSkill && project === 'home';
    setup.files[isUsers ? file.replace('.claude', config) : `${project}/${file}`] = content;
  }
  facts.prepare?.(setup);
  if (facts.observe) setup.keys.observe = facts.observe;
  const own = typeof facts.input === 'function' ? facts.input(absolute(project)) : facts.input;
  // Claude Code reports its real folder, also when it was started through a link.
  const cwd = start === project ? {} : { cwd: absolute(project) };
  return { ...facts, name, input: { hook_event_name: name, ...cwd, ...own } };
}
