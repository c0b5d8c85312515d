#!/usr/bin/env node
// Fills in each case's `expect` by playing it through Claude Code. See README.md for how to start it.
import fs from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { converse, transcriptEntries } from './lib/reference.mjs';
import { inParallel, markersIn, openSandbox, readCases } from './lib/sandbox.mjs';

const DONE = [{ type: 'text', text: 'finished' }];
const TOOL_EVENTS = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];
const call = (name, input) => [{ type: 'tool_use', id: 'toolu_1', name, input }];

/** How to make the event fire: the steps to send, the model's first answer, and how many model requests precede the event. */
function scriptFor(input) {
  const event = input.hook_event_name;
  if (TOOL_EVENTS.includes(event)) return { first: call(input.tool_name, input.tool_input), before: 1 };
  switch (event) {
    case 'PostToolBatch':
      return { first: call('Bash', input.tool_calls[0].tool_input), before: 1 };
    case 'TaskCreated':
      return {
        first: call('TaskCreate', { subject: input.task_subject, description: input.task_description }),
        before: 1,
        env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', ENABLE_TOOL_SEARCH: 'false' },
      };
    case 'SubagentStart':
    case 'SubagentStop':
      return {
        first: call('Agent', {
          description: 'look',
          prompt: 'SUB_TASK',
          subagent_type: input.agent_type,
          run_in_background: false,
        }),
        before: event === 'SubagentStop' ? 1 : 0,
        inSubagent: true,
      };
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
    case 'StopFailure':
      return { always: { status: 400 }, before: Infinity };
    case 'SessionStart':
      return { before: 0 };
    default:
      return { before: 1 };
  }
}

function shownToUser(seen, transcript) {
  const attachments = transcript.map((entry) => entry.attachment ?? {});
  return markersIn([
    seen.lines.filter((line) => line.subtype === 'informational').map((line) => line.content),
    attachments.filter((a) => a.type === 'hook_system_message').map((a) => a.content),
    attachments.filter((a) => a.type === 'hook_stopped_continuation').map((a) => a.message),
  ]);
}

async function observe(testCase) {
  const event = testCase.input.hook_event_name;
  const requests = { main: [], sub: [] };
  const asked = [];
  let script;
  const box = await openSandbox(testCase, (request) => {
    if (request.max_tokens <= 1) return DONE;
    const isSub = JSON.stringify(request.messages[0]).includes('SUB_TASK');
    requests[isSub ? 'sub' : 'main'].push(request);
    return !isSub && requests.main.length === 1 && script.first ? script.first : (script.always ?? DONE);
  });
  script = scriptFor(box.fill(testCase.input));
  const refuses = event === 'PermissionRequest' || (event === 'PreToolUse' && testCase.observe === 'ran');
  let hooksOpen = 0;
  const seen = await converse(box, {
    steps: script.steps ?? ['MAIN_TASK'],
    flags: [...(script.flags ?? []), ...box.fill(testCase.flags ?? [])],
    env: script.env,
    onLine: (line) => {
      hooksOpen += { hook_started: 1, hook_response: -1 }[line.subtype] ?? 0;
    },
    async onPermission(request) {
      asked.push(request);
      if (event === 'PermissionRequest')
        do await sleep(1200);
        while (hooksOpen > 0);
      return refuses ? { behavior: 'deny', message: 'HOST_REFUSED' } : undefined;
    },
  });
  hooksOpen = 0;
  const transcript = transcriptEntries(box);
  const after = requests[script.inSubagent ? 'sub' : 'main'].slice(script.before);
  const deferred = seen.lines.some((line) => line.stop_reason === 'tool_deferred');
  const made = ['original', 'rewritten', 'rewritten2'].find((name) => fs.existsSync(`${box.project}/${name}`));
  const expect = { ran: box.ran() };

  if (testCase.observe !== 'ran') {
    if (after.length) expect.model = markersIn(after[0].messages);
    expect.user = shownToUser(seen, transcript);
    if (TOOL_EVENTS.includes(event) && !deferred) expect.halted = after.length === 0;
    if (event === 'PreToolUse') {
      if (deferred) expect.permission = 'defer';
      else if (asked.length) expect.permission = asked[0].decision_reason_type === 'hook' ? 'ask' : null;
      else if (made) expect.permission = 'allow';
      else if (!expect.halted) expect.permission = 'deny';
    }
    if (event === 'PermissionRequest' && !expect.halted) {
      expect.permission = made ? 'allow' : JSON.stringify(after[0].messages).includes('HOST_REFUSED') ? null : 'deny';
    }
    if (made && ['PreToolUse', 'PermissionRequest'].includes(event)) expect.command = `touch ${made}`;
    if (['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'].includes(event))
      expect.proceeds = after.length > 0;
    if (['Stop', 'SubagentStop'].includes(event)) expect.keepsWorking = after.length > 0;
    if (event === 'PreCompact') {
      expect.proceeds = seen.lines.some((line) => line.subtype === 'compact_boundary');
      delete expect.model;
    }
    if (event === 'PreModelSwitch') expect.proceeds = after[0].model === testCase.input.to_model;
    if (event === 'TaskCreated' && after.length)
      expect.proceeds = !JSON.stringify(after[0].messages).includes('"is_error":true');
    if (event === 'MessageDisplay') {
      expect.display = seen.lines.find((line) => line.type === 'assistant').message.content[0].text;
    }
  }
  if (process.env.SHOW)
    console.error(
      JSON.stringify({
        seen,
        after: after[0]?.messages,
        attachments: transcript.map((e) => e.attachment).filter((a) => a?.type.startsWith('hook')),
      }),
    );
  box.close();
  if (seen.timedOut || !seen.lines.some((line) => line.type === 'result'))
    throw new Error(`no result: ${seen.stderr.slice(0, 200)}`);
  return expect;
}

if (Object.keys(os.networkInterfaces()).some((name) => name !== 'lo') || !process.env.CLAUDE_BIN) {
  console.error('Set CLAUDE_BIN and start this in a network namespace that has only loopback: see README.md.');
  process.exit(2);
}
await inParallel(readCases(process.argv.slice(2)), Number(process.env.JOBS ?? 2), async (testCase) => {
  try {
    console.log(JSON.stringify({ ...testCase, expect: await observe(testCase) }));
  } catch (error) {
    console.error(`${testCase.name}: ${error.message}`);
    process.exitCode = 1;
  }
});
