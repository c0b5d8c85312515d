// How to make each event fire in Claude Code, and how to tell from outside what came of it.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { until } from './terminal.mjs';

export const TOOL_EVENTS = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];
const ALL_TOOLS = { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', ENABLE_TOOL_SEARCH: 'false' };
const USER_ANSWER = { action: 'accept', content: { name: 'user' } };

const call = (name, input, id = 'toolu_1') => [{ type: 'tool_use', id, name, input }];
const agent = (subagent_type, more) =>
  call('Agent', { description: 'look', prompt: 'SUB_TASK', subagent_type, run_in_background: false, ...more });
const createTask = (input) => call('TaskCreate', { subject: input.task_subject, description: input.task_description });
const mentions = (requests, pattern) => pattern.test(JSON.stringify(requests.map((request) => request.messages)));
const pause = (ms) => () => sleep(ms);

/** A step for hooks that nothing awaits: it gives the first one time to start, and all of them time to finish. */
const settle =
  (box, limitMs = 1500) =>
  async () => {
    await until(() => box.ran().length, limitMs);
    await sleep(900);
  };

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** The change to a settings file is one more hook, which leaves a file behind if it was taken in. */
function changeConfig({ source, file_path }, box) {
  const isSkill = source === 'skills';
  const change = () => {
    if (isSkill) return write(file_path, 'NEW_BODY\n');
    const settings = fs.existsSync(file_path) ? JSON.parse(fs.readFileSync(file_path, 'utf8')) : {};
    const UserPromptSubmit = [{ hooks: [{ type: 'command', command: `touch "${box.root}/applied"` }] }];
    write(file_path, JSON.stringify({ ...settings, hooks: { ...settings.hooks, UserPromptSubmit } }));
  };
  return {
    steps: [
      'MAIN_TASK',
      pause(1500),
      change,
      settle(box, 6000),
      pause(1000),
      isSkill ? `/${path.basename(path.dirname(file_path))}` : 'again',
    ],
    before: 1,
    liveManaged: source === 'policy_settings',
    decision: (after) => ({ proceeds: isSkill ? mentions(after, /NEW_BODY/) : fs.existsSync(`${box.root}/applied`) }),
  };
}

function elicit(server, box) {
  const file = `${box.root}/elicited`;
  const args = [fileURLToPath(new URL('./eliciting-server.mjs', import.meta.url)), file];
  const answer = () => JSON.parse(fs.readFileSync(file, 'utf8'));
  return {
    flags: ['--mcp-config', JSON.stringify({ mcpServers: { [server]: { command: process.execPath, args } } })],
    env: ALL_TOOLS,
    answers: [call(`mcp__${server}__ask`, {})],
    before: 1,
    onElicitation: () => USER_ANSWER,
    decision: (after) => ({ proceeds: answer().action !== 'decline', halted: after.length === 0 }),
    fields: () => ({ answer: answer().action === 'accept' ? answer() : { action: answer().action } }),
  };
}

function interrupt(box, inTerminal) {
  let stop;
  return {
    onLine: (_, send) => {
      stop = () => send({ type: 'control_request', request_id: 'stop', request: { subtype: 'interrupt' } });
    },
    answers: [
      async () => {
        await stop();
        await sleep(1500);
      },
    ],
    before: 1,
    steps: [
      ...(inTerminal
        ? [
            (_, terminal) => {
              stop = () => terminal.press('Escape');
            },
          ]
        : []),
      'MAIN_TASK',
      settle(box),
      'again',
    ],
  };
}

/** Events whose hooks may finish late, so that every later model request is read and not only the next. */
function lateTrigger({ input, terminal, via }, box) {
  // A terminal shows its notices one after the other, for some seconds each.
  const lastly = ['again', ...(terminal ? [pause(12_000)] : [])];
  const again = () => ['MAIN_TASK', settle(box), ...lastly];
  switch (input.hook_event_name) {
    case 'PermissionDenied':
      return {
        flags: ['--permission-mode', 'auto'],
        answers: [call(input.tool_name, input.tool_input)],
        before: 1,
        decision: (after) => ({ halted: after.length === 0 }),
        fields: (after) => ({ retry: mentions(after, /PermissionDenied hook/) }),
      };
    case 'PreSkillShellCommand':
      return {
        ...(input.invoked_by === 'user'
          ? { steps: [`/${input.command_name}`], before: 0 }
          : { answers: [call('Skill', { skill: input.command_name })], before: 1 }),
        decision: () => ({ proceeds: fs.existsSync(`${box.project}/original`) }),
      };
    case 'StopFailure':
      return { always: { status: 400 }, steps: ['MAIN_TASK', settle(box)], before: Infinity };
    case 'Interrupt':
      return interrupt(box, terminal);
    case 'TaskCompleted':
      return {
        env: ALL_TOOLS,
        answers: [createTask(input), call('TaskUpdate', { taskId: '1', status: 'completed' }, 'toolu_2')],
        before: 2,
        decision: (after) => ({ halted: after.length === 0, proceeds: mentions(after, /Updated task #1 status/) }),
      };
    case 'TeammateIdle':
      return {
        flags: ['--teammate-mode', 'in-process'],
        env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
        steps: ['MAIN_TASK', settle(box)],
        answers: [agent('general-purpose', { name: input.teammate_name, run_in_background: undefined })],
        before: 1,
        inSubagent: true,
        decision: (after) => ({ keepsWorking: after.length > 0 }),
      };
    case 'Notification':
      if (input.notification_type === 'elicitation_response')
        return { ...elicit('asker', box), steps: again(), decision: undefined, fields: undefined };
      return { answers: [call('Bash', { command: 'touch original' })], before: 1, beforeAnswering: settle(box, 9000) };
    case 'InstructionsLoaded':
      return input.trigger_file_path
        ? { answers: [call('Read', { file_path: input.trigger_file_path })], steps: again(), before: 1 }
        : { steps: again(), before: 0 };
    case 'ConfigChange':
      return changeConfig(input, box);
    case 'CwdChanged':
      return { answers: [call('Bash', { command: `cd '${input.new_cwd}'` })], steps: again(), before: 1 };
    case 'FileChanged': {
      const change = () =>
        input.event === 'unlink' ? fs.rmSync(input.file_path) : write(input.file_path, 'changed\n');
      return { steps: ['MAIN_TASK', pause(1000), change, settle(box, 3000), ...lastly], before: 1 };
    }
    case 'DirectoryAdded': {
      const add =
        input.source === 'slash_command'
          ? `/add-dir ${input.directory}`
          : { subtype: 'register_repo_root', directory: input.directory };
      return { steps: ['MAIN_TASK', add, settle(box), ...lastly], before: 1 };
    }
    case 'WorktreeCreate': {
      if (via === 'tool')
        return {
          env: ALL_TOOLS,
          answers: [call('EnterWorktree', { name: input.name })],
          before: 1,
          decision: (after) => ({ proceeds: mentions(after, /Created worktree at/) }),
        };
      return {
        flags: ['--worktree', input.name],
        before: 0,
        mayNotStart: true,
        decision: (after) => ({ proceeds: after.length > 0 }),
        fields: (_, seen) => ({
          worktree: seen.lines.find((line) => line.subtype === 'init')?.cwd.replace(box.root, '{{ROOT}}') ?? null,
        }),
      };
    }
    case 'WorktreeRemove':
      return {
        env: ALL_TOOLS,
        answers: [
          call('EnterWorktree', { name: 'tree' }),
          call('ExitWorktree', { action: 'remove', discard_changes: true }, 'toolu_2'),
        ],
        before: 2,
        decision: (after) => ({ proceeds: mentions(after, /Exited and removed worktree/), halted: after.length === 0 }),
      };
    case 'Elicitation':
    case 'ElicitationResult':
      return elicit(input.mcp_server_name, box);
    default:
      return undefined;
  }
}

function trigger({ input }) {
  const event = input.hook_event_name;
  if (TOOL_EVENTS.includes(event)) return { answers: [call(input.tool_name, input.tool_input)], before: 1 };
  switch (event) {
    case 'PostToolBatch':
      return { answers: [call('Bash', input.tool_calls[0].tool_input)], before: 1 };
    case 'TaskCreated':
      return { answers: [createTask(input)], before: 1, env: ALL_TOOLS };
    case 'SubagentStart':
    case 'SubagentStop':
      return { answers: [agent(input.agent_type)], before: event === 'SubagentStop' ? 1 : 0, inSubagent: true };
    case 'UserPromptSubmit':
    case 'UserPromptExpansion':
      return { steps: [input.prompt], before: 0 };
    case 'PreCompact':
    case 'PostCompact':
      return { steps: ['MAIN_TASK', '/compact', 'again'], before: 2 };
    case 'PreModelSwitch':
    case 'PostModelSwitch':
      return { steps: ['MAIN_TASK', { subtype: 'set_model', model: input.to_model }, 'again'], before: 1 };
    case 'Setup':
      return { flags: ['--init'], before: 0 };
    case 'SessionStart':
      return { before: 0 };
    default:
      return { before: 1 };
  }
}

/**
 * The script of one case: the `steps` to take, the model's first `answers` (`subAnswers` in a subagent), and how many
 * model requests come `before` the event. The product's flags `--skill` and `--agent` become what they stand for.
 */
export function scriptFor(testCase, box) {
  const late = lateTrigger(testCase, box);
  const script = {
    steps: ['MAIN_TASK'],
    answers: [],
    subAnswers: [],
    flags: [],
    late: Boolean(late),
    ...(late ?? trigger(testCase)),
  };
  const flags = [...(testCase.flags ?? [])];
  const take = (flag) => (flags.includes(flag) ? flags.splice(flags.indexOf(flag), 2)[1] : undefined);
  const [skill, subagent] = [take('--skill'), take('--agent')];
  if (skill) script.steps = [`/${skill}`, ...script.steps.slice(1)];
  if (subagent && !script.inSubagent)
    Object.assign(script, { subAnswers: script.answers, answers: [agent(subagent)], inSubagent: true });
  return { ...script, flags: [...script.flags, ...flags] };
}
