import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeChanges } from '../../src/bridge/answer/merge-changes.js';
import { fit } from '../../src/bridge/fit.js';
import { needOf } from '../../src/bridge/launch/summary.js';
import { needsOf } from '../../src/bridge/needs.js';
import { HOSTS } from '../../src/hosts/index.js';
import { patchTool } from '../../src/hosts/shared/patch.js';
import { spellAsHooksDo } from '../../src/hosts/shared/tools.js';
import { isRuledOut } from '../../src/select/plan.js';

const words = fc.stringMatching(/^[a-z]{4,8}$/);
const WANTED = {
  refusal: words,
  ask: words,
  allow: fc.constant(true),
  input: fc.constant({}),
  output: words,
  context: words,
  halt: words,
  message: words,
};
const answers = fc.record(WANTED, { requiredKeys: [] });
const effectLists = fc.subarray(Object.keys(WANTED));

test('a fitted answer has only effects that the event takes, and nothing becomes an allow', () => {
  fc.assert(
    fc.property(answers, effectLists, (wanted, effects) => {
      const { answer } = fit(wanted, effects);
      expect(effects).toEqual(expect.arrayContaining(Object.keys(answer)));
      const isUnmet = wanted.refusal || (wanted.ask && !answer.ask) || (wanted.input && !answer.input);
      if (isUnmet && effects.includes('refusal')) expect(answer.refusal).toBeTruthy();
      if (isUnmet || wanted.ask || !wanted.allow) expect(answer.allow).toBeUndefined();
    }),
  );
});

test('no words are lost in fitting', () => {
  fc.assert(
    fc.property(answers, effectLists, (wanted, effects) => {
      const kept = JSON.stringify(fit(wanted, effects));
      for (const effect of ['refusal', 'context', 'halt', 'message']) expect(kept).toContain(wanted[effect] ?? '');
    }),
  );
});

test('what two events change side by side is all kept, whichever ends first', () => {
  const change = (before, { added, removed }) => ({
    list: [...before.list.filter((item) => item !== removed), added],
    byKey: { ...before.byKey, [added]: true },
  });
  fc.assert(
    fc.property(fc.uniqueArray(words, { minLength: 4 }), ([first, second, ...list]) => {
      const before = { list, byKey: {} };
      const [one, other] = [
        change(before, { added: first, removed: list[0] }),
        change(before, { added: second, removed: list[1] }),
      ];
      const merged = mergeChanges(before, one, mergeChanges(before, other, before));
      expect(merged).toEqual({ list: [...list.slice(2), second, first], byKey: { [first]: true, [second]: true } });
    }),
  );
});

test.each(HOSTS)('in $title no call that a hook could match is idle', (host) => {
  const matchers = [
    'Bash',
    'Write|Edit',
    'Task',
    '^Re',
    'mcp__a-b__c',
    'mcp__.*',
    'Unknown',
    '*',
    ...Object.keys(host.tools),
  ];
  const calls = [...Object.entries(host.tools), ['Unknown', { becomes: [] }], ['a_b_c', { becomes: ['mcp__a-b__c'] }]];
  const [event] = Object.entries(host.events).find(([, { fires }]) => fires[0] === 'PreToolUse');
  fc.assert(
    fc.property(fc.subarray(matchers, { maxLength: 3 }), (chosen) => {
      const hooks = chosen.map((matcher) => ({
        event: 'PreToolUse',
        matcher,
        handler: { type: 'command' },
        source: {},
      }));
      const summary = { events: needsOf(host, hooks, false) };
      for (const [name, { becomes }] of calls) {
        const isMatched = hooks.some((hook) => [name, ...becomes].some((seen) => !isRuledOut(hook, seen)));
        if (isMatched) expect(needOf(summary, event, name)).not.toBe('idle');
      }
    }),
  );
});

function callsOf(patch) {
  const mapping = patchTool('patch').mapping({ patch });
  return mapping.calls?.({ patch }) ?? [{ name: mapping.name, input: mapping.input.toHooks({ patch }) }];
}

test('a rewritten patch reads back as the rewrite, whatever its text holds', () => {
  const line = fc.oneof(words, fc.constantFrom('*** Add File: x', '*** End Patch', '@@', '+a', '-a', ' ', 'ü'));
  const text = fc.array(line, { minLength: 1 }).map((lines) => lines.join('\n'));
  fc.assert(
    fc.property(text, text, (one, other) => {
      for (const [body, rewritten] of [
        ['*** Add File: a\n+x', { file_path: 'b c', content: `${one}\n` }],
        ['*** Update File: a\n@@\n-x\n+y', { file_path: 'a', old_string: one, new_string: other }],
      ]) {
        const original = { patch: `*** Begin Patch\n${body}\n*** End Patch` };
        const { patch } = patchTool('patch').mapping(original).input.fromHooks(rewritten, original);
        expect(callsOf(patch).map(({ input }) => input)).toEqual([rewritten]);
      }
    }),
  );
});

test.each([
  ['CRLF', '*** Begin Patch\r\n*** Add File: a\r\n+x\r\n*** End Patch\r\n', ['a']],
  ['a wrapper', "<<'EOF'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nEOF", ['a']],
  [
    'spaces round a header',
    '*** Begin Patch\n \t*** Add File: a \u0085\n+x\n\u00a0*** Delete File: b\n*** End Patch',
    ['a', 'b'],
  ],
  ['a header as context', '*** Begin Patch\n*** Update File: a\n *** Add File: b\n+x\n*** End Patch', ['a']],
  ['a move', '*** Begin Patch\n*** Update File: a\n*** Move to: b\n-x\n+y\n*** End Patch', ['a', 'b']],
])('hooks see the files of a patch with %s', (_, patch, files) => {
  expect(callsOf(patch).map(({ input }) => input.file_path)).toEqual(files);
});

test.each([
  [['mcp__my-notes__add-note'], 'mcp__my-notes__add-note'],
  [['mcp__my-notes__'], 'mcp__my-notes__add_note'],
  [['mcp__my-notes__', 'mcp__my-notes__add-'], 'mcp__my-notes__add-note'],
  [['mcp__other__add-note'], 'mcp__my_notes__add_note'],
])('with hooks for %j an MCP tool is %s', (mcpNames, name) => {
  expect(spellAsHooksDo('mcp__my_notes__add_note', { mcpNames })).toBe(name);
});
