import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.js';
import { sandbox } from '../support/sandbox.js';

export const GUARD = '#!/bin/sh\nif grep -q secret; then echo "no secrets" >&2; exit 2; fi\n';
export const RUN_GUARD = '"$CLAUDE_PROJECT_DIR"/guard.sh';
export const SETTINGS = 'project/.claude/settings.json';

const handlerOf = (handler) =>
  typeof handler === 'string'
    ? { type: 'command', command: handler }
    : handler.type
      ? handler
      : { type: 'command', command: RUN_GUARD, ...handler };

/** Files with one group of hooks. A handler is a command, or the fields that differ from those of a sound guard. */
export const on = (event, handlers, { matcher, files, ...group } = {}) => ({
  [SETTINGS]: { hooks: { [event]: [{ matcher, ...group, hooks: [handlers].flat().map(handlerOf) }] } },
  ...files,
});
export const pre = (handlers, more = {}) => on('PreToolUse', handlers, { matcher: 'Bash', ...more });
export const post = (handlers, more = {}) => on('PostToolUse', handlers, { matcher: 'Edit|Write', ...more });
export const matching = (matcher, event = 'PreToolUse') => on(event, 'cat >/dev/null', { matcher });

/** Files in which a hook runs this script. */
export const script = (text, { event = 'PreToolUse', name = 'hook.sh', args = '', files = {}, ...handler } = {}) =>
  on(
    event,
    { command: `"$CLAUDE_PROJECT_DIR"/${name} ${args}`.trim(), ...handler },
    { files: { [`project/${name}`]: text.startsWith('#!') ? text : `#!/usr/bin/env bash\n${text}\n`, ...files } },
  );
export const python = (text, more = {}) => script(`#!/usr/bin/env python3\n${text}\n`, { name: 'hook.py', ...more });
export const node = (text, more = {}) => script(`#!/usr/bin/env node\n${text}\n`, { name: 'hook.mjs', ...more });

/** Files of a project that is itself a plugin. */
export const plugin = (handler, files = {}) => ({
  'project/.claude-plugin/plugin.json': { name: 'tools' },
  'project/hooks/hooks.json': pre(handler)[SETTINGS],
  ...files,
});

export const withGuard = (files) => sandbox({ 'project/guard.sh': GUARD, ...files });

export async function diagnosticsIn(box, options = {}) {
  const { problems } = await check({ projectDir: box.project, env: box.env, ...options });
  return problems.map(({ diagnostic }) => diagnostic);
}

export const failing = (diagnostics) => diagnostics.filter(({ severity }) => severity !== 'info');

/** Each wrong set-up must be failed by this rule, and each sound one by no rule at all. */
export function describeRule(rule, { wrong, sound = [] }) {
  const titled = (list) => list.map((files) => [JSON.stringify(Object.values(files).at(-1)).slice(-150), files]);
  describe(rule, () => {
    test.each(titled(wrong))('finds %s', async (_, files) => {
      const found = failing(await diagnosticsIn(withGuard(files)));
      expect(found.map((diagnostic) => diagnostic.rule)).toContain(rule);
    });
    test.each(titled(sound))('passes %s', async (_, files) => {
      const found = failing(await diagnosticsIn(withGuard(files)));
      expect(found, found[0]?.message).toEqual([]);
    });
  });
}
