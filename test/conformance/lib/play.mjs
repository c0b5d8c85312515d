// Plays one recorded case, and lists how the product's outcome differs from what Claude Code did.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { callProduct, markersIn, openSandbox } from './sandbox.mjs';

const texts = (messages = []) => messages.map((message) => message.text);

/** What the MCP server would be sent, given that the user accepts with the name "user". */
function elicited({ blocked, action, content }, input) {
  if (blocked) return { action: 'decline' };
  if (!action) return { action: 'accept', content: { name: 'user' } };
  const sent = action === 'accept' && (content ?? input.content);
  return sent ? { action, content: sent } : { action };
}

function enteredWorktree({ worktreePath, blocked }, input, box) {
  return worktreePath && !blocked ? path.resolve(input.cwd, worktreePath).replace(box.root, '{{ROOT}}') : null;
}

/** The outcome, restated in the terms that can be observed of Claude Code from outside. */
function observables(outcome, input, box) {
  return {
    ran: box.ran(),
    model: markersIn([texts(outcome.toModel), outcome.updatedToolOutput]),
    user: markersIn(texts(outcome.toUser)),
    permission: outcome.permission ?? null,
    halted: outcome.halted,
    proceeds: !(outcome.blocked || outcome.halted),
    keepsWorking: outcome.blocked && !outcome.halted,
    command: (outcome.updatedInput ?? input.tool_input)?.command,
    display: outcome.displayContent ?? input.delta,
    retry: outcome.retry ?? false,
    answer: elicited(outcome, input),
    worktree: enteredWorktree(outcome, input, box),
    sources: outcome.hooks.map(({ source }) => source.kind),
    blocks: outcome.hooks.filter(({ status }) => status === 'blocked' || status === 'failed').length,
    diagnostics: outcome.diagnostics.map(({ rule }) => rule),
  };
}

/** Fires the event with `hookwright run --json`. */
export function throughCli(cli) {
  return (box, input, flags) => callProduct(cli, ['run', '--json', '--trust', ...flags], box, JSON.stringify(input));
}

/** Fires the event on an engine that is given what the case's flags say, and `options`. */
export function throughLibrary(createEngine, options) {
  return async (box, input, flags) => {
    const valuesOf = (flag) => flags.filter((_, index) => flags[index - 1] === flag);
    const engine = await createEngine({
      projectDir: box.project,
      trusted: true,
      env: box.env,
      managedDir: `${box.root}/managed`,
      settings: valuesOf('--settings').at(-1),
      pluginDirs: valuesOf('--plugin-dir'),
      ...options,
    });
    try {
      const session = engine.session();
      for (const skill of valuesOf('--skill')) await session.activateSkill(skill);
      const agent = valuesOf('--agent').at(-1);
      if (agent === undefined) return await session.fire(input.hook_event_name, input);
      const inAgent = { agent_id: 'a1', agent_type: agent, ...input };
      await session.activateAgent(agent, inAgent.agent_id);
      return await session.fire(input.hook_event_name, inAgent);
    } finally {
      await engine.close({ background: 'drain' });
    }
  };
}

/** The library leaves connecting to MCP servers to its host, which the command line is. */
export const needsCli = (testCase) => JSON.stringify([testCase.files, testCase.flags]).includes('mcp_tool');

/** What can be observed of the product on this case. `fire` comes from `throughCli` or `throughLibrary`. */
export async function play(testCase, fire) {
  const box = await openSandbox(testCase);
  try {
    const input = {
      session_id: 'case',
      transcript_path: `${box.root}/transcript.jsonl`,
      cwd: box.project,
      permission_mode: 'default',
      ...box.fill(testCase.input),
    };
    const outcome = await fire(box, input, box.fill(testCase.flags ?? []));
    if (!outcome.hooks)
      throw new Error(`no outcome: ${JSON.stringify(outcome).slice(0, 200)}`, { cause: outcome.error });
    return observables(outcome, input, box);
  } finally {
    box.close();
  }
}

/** The keys of `expect` that `got` does not meet. */
export function unmetKeys(expect, got) {
  const agrees = (key, want) =>
    key === 'user' ? want.every((marker) => got.user.includes(marker)) : isDeepStrictEqual(got[key], want);
  return Object.keys(expect).filter((key) => !agrees(key, expect[key]));
}

export function describeDifferences(expect, got) {
  return unmetKeys(expect, got).map(
    (key) => `${key}: want ${JSON.stringify(expect[key])}, got ${JSON.stringify(got[key])}`,
  );
}

export async function differences(testCase, fire) {
  try {
    return describeDifferences(testCase.expect, await play(testCase, fire));
  } catch (error) {
    return [error.message];
  }
}
