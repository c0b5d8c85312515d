// Plays one case through Claude Code, and gives what could be seen of it as the case's `expect`.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { converse, transcriptEntries, transcriptFolder } from './reference.mjs';
import { markersIn, openSandbox } from './sandbox.mjs';
import { converseInTerminal, skipFirstRun } from './terminal.mjs';
import { scriptFor, TOOL_EVENTS } from './triggers.mjs';

const DONE = [{ type: 'text', text: 'finished' }];

/**
 * Gives `expect`, and whether Claude Code refused to start the case's subagent. Rejects when it gave no result.
 * The caller must be in a network namespace with loopback alone.
 */
export async function observe(testCase) {
  const requests = { main: [], sub: [] };
  let script;
  const box = await openSandbox(testCase, (request) =>
    script ? answerByScript(request, requests, script, testCase) : DONE,
  );
  try {
    if (testCase.restart) await startOnce(box);
    script = scriptFor(box.fill(testCase), box);
    // The hooks of a project's agent run only in a folder that was trusted before.
    if (testCase.flags?.includes('--agent')) skipFirstRun(box);
    const { seen, asked } = await playAsUser(testCase, box, script);
    const after = requests[script.inSubagent ? 'sub' : 'main'].slice(script.before);
    const lacksAgent = /Agent type '[^']*' not found/.test(JSON.stringify(seen.lines));
    return { expect: expectation(testCase, box, script, { seen, after, asked }), lacksAgent };
  } finally {
    box.close();
  }
}

/** Claude Code registers some marketplaces during its first start, and loads their plugins from the next one on. */
async function startOnce(box) {
  await converse(box, { steps: ['MAIN_TASK', () => sleep(800)] });
  box.forget();
  fs.rmSync(transcriptFolder(box), { recursive: true, force: true });
}

async function answerByScript(request, requests, script, { terminal }) {
  // A terminal session also asks for titles and suggestions.
  const isAside =
    terminal && (!request.tools?.length || JSON.stringify(request.messages.slice(-2)).includes('SUGGESTION MODE'));
  if (request.max_tokens <= 1 || isAside) return DONE;
  const isSub = JSON.stringify(request.messages[0]).includes('SUB_TASK');
  const [earlier, answers] = isSub ? [requests.sub, script.subAnswers] : [requests.main, script.answers];
  const answer = answers[earlier.length];
  earlier.push(request);
  return (typeof answer === 'function' ? await answer() : answer) ?? script.always ?? DONE;
}

async function playAsUser(testCase, box, script) {
  const event = testCase.input.hook_event_name;
  const refuses = event === 'PermissionRequest' || (event === 'PreToolUse' && testCase.observe === 'ran');
  const asked = [];
  let hooksOpen = 0;
  const seen = await (testCase.terminal ? converseInTerminal : converse)(box, {
    ...script,
    onLine(line, send) {
      hooksOpen += { hook_started: 1, hook_response: -1 }[line.subtype] ?? 0;
      script.onLine?.(line, send);
    },
    async onPermission(request) {
      asked.push(request);
      await script.beforeAnswering?.();
      // The user's answer races the hooks of this event, so it waits for them.
      if (event === 'PermissionRequest')
        do await sleep(1200);
        while (hooksOpen > 0);
      return refuses ? { behavior: 'deny', message: 'HOST_REFUSED' } : undefined;
    },
  });
  // This ends a wait for a hook that never reported back.
  hooksOpen = 0;
  return { seen, asked };
}

function expectation(testCase, box, script, { seen, after, asked }) {
  const transcript = transcriptEntries(box);
  if (process.env.SHOW) {
    const attachments = transcript.map((entry) => entry.attachment).filter((a) => a?.type.startsWith('hook'));
    console.error(
      JSON.stringify({ name: testCase.name, seen, after: after.at(script.late ? -1 : 0)?.messages, attachments }),
    );
  }
  const finished = testCase.terminal || script.mayNotStart || seen.lines.some((line) => line.type === 'result');
  if (seen.timedOut || !finished) throw new Error(`no result: ${seen.stderr.slice(0, 200)}`);
  // Claude Code sees the case's managed folder at the system's own path.
  const expect = {
    ran: box
      .ran()
      .map((line) => line.replaceAll('/etc/claude-code', '{{ROOT}}/managed'))
      .sort(),
  };
  if (testCase.observe === 'ran') return expect;

  if (after.length) expect.model = markersIn((script.late ? after : [after[0]]).map((request) => request.messages));
  expect.user = shownToUser(seen, transcript, script, expect.model);
  const decided = script.late ? script.decision?.(after) : decision(testCase, box, { seen, after, asked, transcript });
  const fields = testCase.observe === 'fields' ? script.fields?.(after, seen) : undefined;
  const entries = Object.entries({ ...expect, ...decided, ...fields });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function shownToUser(seen, transcript, script, toModel = []) {
  // A terminal also shows the tool results and feedback that are meant for the model.
  if (seen.screens) return markersIn(seen.screens).filter((marker) => !toModel.includes(marker));
  const attachments = transcript.map((entry) => entry.attachment ?? {});
  return markersIn([
    seen.lines.filter((line) => line.subtype === 'informational').map((line) => line.content),
    attachments.filter((a) => a.type === 'hook_system_message').map((a) => a.content),
    attachments.filter((a) => a.type === 'hook_stopped_continuation').map((a) => a.message),
    script.late && [seen.stderr, seen.lines.map((line) => (line.subtype === 'notification' ? line.text : line.result))],
  ]);
}

function decision({ input, terminal }, box, { seen, after, asked, transcript }) {
  const event = input.hook_event_name;
  // A call that is deferred in a subagent shows in the transcript alone.
  const deferred =
    seen.lines.some((line) => line.stop_reason === 'tool_deferred') ||
    transcript.some(({ attachment }) => attachment?.type === 'hook_deferred_tool');
  const made = ['original', 'rewritten', 'rewritten2'].find((name) => fs.existsSync(`${box.project}/${name}`));
  const expect = {};
  if (TOOL_EVENTS.includes(event) && !deferred) expect.halted = after.length === 0;
  if (event === 'PreToolUse') {
    if (deferred) expect.permission = 'defer';
    else if (asked.length) expect.permission = asked[0].decision_reason_type === 'hook' ? 'ask' : null;
    else if (made) expect.permission = 'allow';
    else if (!expect.halted) expect.permission = 'deny';
  }
  // At a terminal the user's own "no" ends the turn.
  if (event === 'PermissionRequest' && terminal && asked.length) return { permission: null };
  if (event === 'PermissionRequest' && !expect.halted) {
    expect.permission = made ? 'allow' : JSON.stringify(after[0].messages).includes('HOST_REFUSED') ? null : 'deny';
  }
  if (made && ['PreToolUse', 'PermissionRequest'].includes(event)) expect.command = `touch ${made}`;
  if (['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'].includes(event)) expect.proceeds = after.length > 0;
  if (['Stop', 'SubagentStop'].includes(event)) expect.keepsWorking = after.length > 0;
  if (event === 'PreCompact')
    Object.assign(expect, {
      proceeds: seen.lines.some((line) => line.subtype === 'compact_boundary'),
      model: undefined,
    });
  if (event === 'PreModelSwitch') expect.proceeds = after[0].model === input.to_model;
  if (event === 'TaskCreated' && after.length)
    expect.proceeds = !JSON.stringify(after[0].messages).includes('"is_error":true');
  if (event === 'MessageDisplay')
    expect.display = seen.lines.find((line) => line.type === 'assistant')?.message.content[0]?.text ?? '';
  return expect;
}
