// Plays one recorded case, and lists how the product's outcome differs from what Claude Code did.
import { isDeepStrictEqual } from 'node:util';
import { callProduct, markersIn, openSandbox } from './sandbox.mjs';

const texts = (messages = []) => messages.map((message) => message.text);

/** The outcome, restated in the terms that can be observed of Claude Code from outside. */
function observables(outcome, input, ran) {
  return {
    ran,
    model: markersIn([texts(outcome.toModel), outcome.updatedToolOutput]),
    user: markersIn(texts(outcome.toUser)),
    permission: outcome.permission ?? null,
    halted: outcome.halted,
    proceeds: !(outcome.blocked || outcome.halted),
    keepsWorking: outcome.blocked && !outcome.halted,
    command: (outcome.updatedInput ?? input.tool_input)?.command,
    display: outcome.displayContent ?? input.delta,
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
      return await engine.session().fire(input.hook_event_name, input);
    } finally {
      await engine.close({ background: 'drain' });
    }
  };
}

/** `fire` comes from `throughCli` or `throughLibrary`. */
export async function differences(testCase, fire) {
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
    const got = observables(outcome, input, box.ran());
    const agrees = (key, want) =>
      key === 'user' ? want.every((marker) => got.user.includes(marker)) : isDeepStrictEqual(got[key], want);
    return Object.entries(testCase.expect)
      .filter(([key, want]) => !agrees(key, want))
      .map(([key, want]) => `${key}: want ${JSON.stringify(want)}, got ${JSON.stringify(got[key])}`);
  } catch (error) {
    return [error.message];
  } finally {
    box.close();
  }
}
