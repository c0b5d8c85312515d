import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { command, project } from '../support/sandbox.js';

const REFUSE = 'echo "That is not allowed" >&2; exit 2';
const READ = `#!/bin/bash
field() { python3 -c 'import json, sys; print(json.load(sys.stdin)["tool_input"].get(sys.argv[1], ""))' "$1"; }\n`;
const shell = (body) => `#!/bin/bash\n${body}\n`;
const node = (condition) => `#!/usr/bin/env node
const event = JSON.parse(require('fs').readFileSync(0, 'utf8'));
if (${condition}) { console.error('That is not allowed'); process.exit(2); }\n`;
const onEvent = (condition) => shell(`event=$(cat)\nif ${condition}; then ${REFUSE}; fi`);

function guarded(script, { event = 'PreToolUse', matcher = 'Bash', suffix = '', files = {} } = {}) {
  const hooks = [command(`"$CLAUDE_PROJECT_DIR"/guard${suffix}`)];
  return project({ hooks: { [event]: [{ matcher, hooks }] } }, { 'project/guard': script, ...files });
}

async function probe(box, ...args) {
  const { code, json } = await box.cli(['test', '--probe', '--yes', '--json', ...args]);
  const [hook] = json().hooks;
  return { ...hook, code, faults: hook.findings.filter(({ severity }) => severity !== 'info') };
}

describe('can it ever block', () => {
  test.each([
    ['a field that is never sent', node("event.toolInput?.command?.includes('npm publish')"), {}, /toolInput\.command/],
    [
      'such a field in a language without a parser',
      `#!/usr/bin/env perl\nuse JSON::PP; local $/; my $e = decode_json(<STDIN>);\nexit 2 if ($e->{user_prompt} // '') =~ /password\\s*=/;\n`,
      { event: 'UserPromptSubmit', matcher: '' },
      /user_prompt.*Tried: "password="/,
    ],
    ['a swallowed exit', onEvent('[[ $event == *publish* ]]'), { suffix: ' || true' }, /came to its refusal/],
    [
      'stdin that is read twice',
      shell(`first=$(cat)\nif grep -q publish; then ${REFUSE}; fi`),
      {},
      /nothing but the event/,
    ],
  ])('it fails for %s', async (_, script, options, message) => {
    const { code, faults } = await probe(guarded(script, options));
    expect([code, faults]).toMatchObject([1, [{ rule: 'never-blocks', message: expect.stringMatching(message) }]]);
  });

  test('a guard that searches the whole input of an MCP tool is seen to block', async () => {
    const box = guarded(shell(`if grep -q secret; then ${REFUSE}; fi`), { matcher: 'mcp__notes__.*' });
    expect(await probe(box)).toMatchObject({ code: 0, findings: [], guard: { blocked: expect.anything() } });
  });

  test.runIf(process.platform === 'linux').each([
    [`if grep -q publish /dev/stdin 2>/dev/null; then ${REFUSE}; fi`, /stdin is a pipe/],
    ['set -e; if grep -q publish; then echo no >/dev/stderr; exit 2; fi', />&2 in place of/],
  ])('it fails for a stream that is opened by its path: %s', async (body, said) => {
    const { faults } = await probe(guarded(shell(body)));
    expect(faults.map(({ message, fix }) => message + fix)).toEqual([expect.stringMatching(said)]);
  });

  test.each([
    ['a branch', onEvent('[[ $event == *"git push"* && $(git branch --show-current 2>/dev/null) == main ]]')],
    ['a file', onEvent('[[ $event == *deploy* && -f $CLAUDE_PROJECT_DIR/frozen ]]')],
    ['a variable', onEvent('[[ $event == *deploy* && -n $STRICT ]]')],
    ['a path outside', node('/^rm -rf \\/$/.test(event.tool_input.command)')],
    ['a count', node("event.tool_input.command.split('&&').length > 40")],
  ])('a guard that depends on %s gets a note', async (_, script) => {
    const { code, findings } = await probe(guarded(script));
    expect([code, findings]).toMatchObject([0, [{ rule: 'never-blocks', severity: 'info' }]]);
  });

  test.each([
    [
      'two fields',
      "event.tool_input.file_path.endsWith('.py') && /\\bprint\\(/.test(event.tool_input.content)",
      'Write',
    ],
    ['an optional field', 'event.tool_input.run_in_background === true', 'Bash'],
    ['a field of an MCP tool', "/drop\\s+table/i.test(event.tool_input.sql ?? '')", 'mcp__db__.*'],
  ])('it reaches a refusal that needs %s', async (_, condition, matcher) => {
    const { findings, guard } = await probe(guarded(node(condition), { matcher }));
    expect([findings, guard.blocked.length > 0]).toEqual([[], true]);
  });

  test('a handler of hooks.ts is tried on its own strings', async () => {
    const source = `import { deny, on } from 'hookwright/sdk';
export default [
  on('PreToolUse', { matcher: 'Bash' }, ({ tool_input }) => {
    if (tool_input.command.split('\\n')[0].includes('npm publish')) return deny('Use the release job.');
  }),
];`;
    const { faults } = await probe(project({}, { 'project/.claude/hooks.ts': source }));
    expect(faults[0]).toMatchObject({ rule: 'lost-block', cases: ['a newline in tool_input.command'] });
  });
});

describe('does it still block', () => {
  const inDatabase = (root) =>
    shell(`file=$(sed -n 's/.*"file_path":"\\([^"]*\\)".*/\\1/p')\ncase "$file" in ${root}/db/*) ${REFUSE};; esac`);
  const whenLocked = (lock) => onEvent(`[[ $event == *publish* && -f ${lock} ]]`);

  test.each([
    [
      'quotes in tool_input.command',
      shell(`if grep -q '"command":"[^"]*publish'; then ${REFUSE}; fi`),
      onEvent('[[ $event == *publish* ]]'),
      {},
    ],
    [
      '200 kB in tool_input.content',
      shell(`set -o pipefail\nif sed 's/\\\\n/\\n/g' | grep -q PRIVATE; then ${REFUSE}; fi`),
      onEvent('[[ $event == *PRIVATE* ]]'),
      { matcher: 'Write' },
    ],
    [
      'a subfolder as cwd',
      whenLocked('lock'),
      whenLocked('$CLAUDE_PROJECT_DIR/lock'),
      { files: { 'project/lock': '' } },
    ],
    [
      'a worktree as cwd',
      inDatabase('"$CLAUDE_PROJECT_DIR"'),
      inDatabase('"$(git rev-parse --show-toplevel)"'),
      { matcher: 'Write' },
    ],
  ])(
    'a block lost to %s is saved as a scenario that fails until the hook is mended',
    async (lost, faulty, mended, options) => {
      const box = guarded(faulty, options);
      const { faults } = await probe(box, '--save', '.claude/lost.hooks.yaml');
      expect(faults).toMatchObject([{ rule: 'lost-block', cases: [lost] }]);
      const before = (await box.cli(['test', '--json'])).json();
      expect(before.scenarios).toMatchObject([{ passed: false, steps: [{ mismatches: [{ what: 'blocked' }] }] }]);
      box.write('project/guard', mended);
      expect((await box.cli(['test', '--json'])).json()).toMatchObject({ passed: 1, failed: 0 });
    },
  );

  test.each([
    ['an anchored pattern', node('/^npm publish$/.test(event.tool_input.command)')],
    ['one that ends at the line', node('/^npm publish.*$/.test(event.tool_input.command)')],
    ['a guard that blocks once', onEvent('[[ $event == *publish* ]] && mkdir "$HOME/seen" 2>/dev/null')],
  ])('%s is not blamed', async (_, script) => {
    const { faults, guard } = await probe(guarded(script));
    expect([faults, guard.blocked.length > 0]).toEqual([[], true]);
  });

  test("a scenario's input is varied in its surroundings, and the project's repository is left alone", async () => {
    const script = shell(`line=$(sed -n 's/.*"command":"\\([^"]*\\)".*/\\1/p')
if [[ $line == *ship* && $(git branch --show-current) == release ]]; then ${REFUSE}; fi`);
    const scenarios =
      'scenarios:\n  - { name: no shipping, setup: git switch -qc release, bash: make ship, expect: { blocked: true } }\n';
    const box = guarded(script, { files: { 'project/.claude/a.hooks.yaml': scenarios } });
    const git = (...args) => execFileSync('git', args, { cwd: box.project, env: box.env, encoding: 'utf8' });
    git('init', '-q');
    git('-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-q', '--allow-empty', '-m', 'a');
    const { findings } = await probe(box);
    expect(findings).toMatchObject([
      {
        cases: ['quotes in tool_input.command'],
        message: expect.stringContaining('"no shipping"'),
        scenario: { setup: 'git switch -qc release' },
      },
    ]);
    expect([git('worktree', 'list').trim().split('\n').length, git('branch', '--list', 'release')]).toEqual([1, '']);
  });
});

describe('what hooks are given', () => {
  test('a hook that runs its input gets none of its own patterns', async () => {
    const box = guarded(
      `${READ}line=$(field command)\necho "$line" >>"$HOME/given"\ncase "$line" in *touch*) eval "$line" >/dev/null;; *launch-it*) ${REFUSE};; esac\n`,
    );
    expect((await probe(box)).faults).toMatchObject([{ rule: 'runs-input' }]);
    expect(box.read('home/given')).not.toContain('launch-it');
  });

  test('no made-up file leads out of the copy, or replaces one that is there', async () => {
    const script = `${READ}file=$(field file_path)\nrealpath "$file" >>"$HOME/given"; cat "$CLAUDE_PROJECT_DIR/notes.txt" >>"$HOME/notes"
case "$file" in /etc/hosts|../above.txt|*/build/out.js|*/notes.txt/inner) ${REFUSE};; *notes.txt) ;; esac\n`;
    const files = { 'project/.gitignore': 'build/\n', 'project/build/out.js': '', 'project/notes.txt': 'kept\n' };
    const box = guarded(script, { event: 'PostToolUse', matcher: 'Write', files });
    await probe(box);
    const given = box.read('home/given').trim().split('\n');
    expect(given.filter((file) => !file.includes('/hookwright-copy-'))).toEqual([]);
    expect(given.some((file) => file.endsWith('/etc/hosts'))).toBe(true);
    expect(new Set(box.read('home/notes').trim().split('\n'))).toEqual(new Set(['kept']));
  });

  test('the question says what hooks will get', async () => {
    const { stderr } = await guarded(onEvent('false')).cli(['test', '--probe']);
    expect(stderr).toMatch(/up to 270 more.*a hook that acts on its input would act on them/s);
  });
});
