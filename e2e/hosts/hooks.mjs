// Builds hooks that need nothing but a POSIX shell, so that the tests can replay them anywhere.
import { WITNESS } from '../../test/hosts/project.mjs';

export const says = (reply) => `printf '%s\\n' '${JSON.stringify(reply)}'`;
export const own = (event, fields) => says({ hookSpecificOutput: { hookEventName: event, ...fields } });
export const refuses = (reason) => `echo ${reason} >&2; exit 2`;
export const command = (text, more) => ({ type: 'command', command: text, ...more });

/** A hook that runs the code of the first key that occurs in its event's JSON. */
export function when(branches, more) {
  const cases = Object.entries(branches).map(([text, code]) => `*'${text}'*) ${code};;`);
  return command(`case $(cat) in ${cases.join(' ')} esac`, more);
}

/** Settings from rows of an event, a matcher and handlers. Each `witnessed` event also goes to `box.seen`. */
export function settings(rows, witnessed = []) {
  const hooks = {};
  for (const [event, matcher, ...handlers] of [...rows, ...witnessed.map((name) => [name, undefined, WITNESS])])
    hooks[event] = [...(hooks[event] ?? []), { matcher, hooks: handlers }];
  return { hooks };
}
