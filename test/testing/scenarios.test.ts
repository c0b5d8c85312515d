import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { assertScenario, fireEvent, runScenario } from '../../src/testing/index.js';
import { command, hooksOn, own, prints, project } from '../support/sandbox.js';

const options = (box) => ({ projectDir: box.project, env: box.env });
const mismatches = async (box, scenario) => (await runScenario(scenario, options(box))).steps.at(-1).mismatches;
const passes = async (box, scenario) => expect(await mismatches(box, scenario)).toEqual([]);
const copies = (box) => fs.readdirSync(box.root).filter((name) => name.startsWith('hookwright-copy'));

describe('expectations', () => {
  const asks = own('PreToolUse', {
    permissionDecision: 'ask',
    permissionDecisionReason: 'Are you sure?',
    updatedInput: { command: 'ls -l', timeout: 5 },
    additionalContext: 'Made it long.',
  });
  const box = () => project(hooksOn('PreToolUse', prints(asks), command('true quiet')));

  test('each passes when it is met', () =>
    passes(box(), {
      bash: 'ls',
      expect: {
        blocked: false,
        halted: false,
        permission: 'ask',
        model: ['long', { not: 'sure' }, { equals: 'Made it long.' }],
        user: { matches: '^Are' },
        updatedInput: { command: 'ls -l', description: null },
        updatedToolOutput: null,
        sessionTitle: [],
        ran: ['printf', 'quiet'],
        decidedBy: ['printf', { not: 'quiet' }],
        failed: [],
      },
    }));

  test('each fails when it is not', async () => {
    const wrong = {
      blocked: true,
      halted: true,
      permission: 'none',
      updatedInput: { command: 'ls' },
      model: [],
      user: { not: 'sure' },
      background: 'x',
      ran: { equals: 'true' },
      decidedBy: 'quiet',
      failed: 'quiet',
      diagnostics: { matches: 'x' },
      sessionTitle: 'x',
    };
    const found = await mismatches(box(), { bash: 'ls', expect: { ...wrong, files: { absent: 'x' } } });
    expect(found.map(({ what }) => what)).toEqual([...Object.keys(wrong), 'file absent']);
    expect(found[2]).toEqual({ what: 'permission', expected: '"none"', actual: '"ask"' });
  });

  test('a crash fails the scenario unless it is expected', async () => {
    const crashing = project(hooksOn('PreToolUse', command('exit 1'), command('exit 3')));
    expect(await mismatches(crashing, { bash: 'ls', expect: { blocked: false } })).toHaveLength(2);
    expect(await mismatches(crashing, { bash: 'ls', expect: { failed: 'exit 1' } })).toMatchObject([
      { actual: expect.stringContaining('code 3') },
    ]);
    await passes(crashing, { bash: 'ls', expect: { diagnostics: 'exit-code' } });
  });

  test('so does a settings file that drops the guard', async () => {
    const found = await mismatches(project('{ "hooks": {}, }'), { bash: 'ls', expect: { blocked: false } });
    expect(found).toMatchObject([{ actual: expect.stringContaining('trailing comma') }]);
  });

  test('background hooks are awaited', () => {
    const later = prints(own('PostToolUse', { additionalContext: 'Lint is clean.' }), { async: true });
    const scenario = { event: 'PostToolUse', expect: { background: 'clean', model: [], ran: 'printf' } };
    return passes(project(hooksOn('PostToolUse', later)), scenario);
  });
});

test('steps share a session, and the first failure ends them', async () => {
  const box = project(hooksOn('Stop', command(`grep -q '"stop_hook_active":true' || exit 2`)));
  const steps = [true, false, false, true].map((blocked) => ({ event: 'Stop', expect: { blocked } }));
  await expect(assertScenario({ steps }, options(box))).rejects.toThrow(
    /In step 3, Stop:\nblocked\n {2}expected: false/,
  );
});

test('cwd, env and <project> reach the hook', async () => {
  const box = project(hooksOn('PreToolUse', command('{ pwd; echo $NOTE; cat; } >&2; exit 2')), { 'project/app/x': '' });
  const scenario = { cwd: 'app', env: { NOTE: '<project>!' }, tool: 'Read', tool_input: { file_path: 'x' } };
  const { toModel } = await fireEvent(scenario, options(box));
  expect(toModel[0].text).toContain(`${box.project}/app\n${box.project}!\n`);
  expect(toModel[0].text).toContain(`"file_path":"${box.project}/app/x"`);
  await expect(fireEvent({ ...scenario, cwd: 'absent' }, options(box))).rejects.toThrow(/absent does not exist/);
});

test("a skill's and an agent's hooks can be tested", async () => {
  const frontmatter = (event) =>
    `---\nname: x\ndescription: X\nhooks: ${JSON.stringify(hooksOn(event, command('exit 2')).hooks)}\n---\n`;
  const files = {
    'project/.claude/skills/x/SKILL.md': frontmatter('PreToolUse'),
    'project/.claude/agents/x.md': frontmatter('Stop'),
  };
  const box = project({}, files);
  await passes(box, { skills: ['x'], bash: 'ls', expect: { blocked: true } });
  await passes(box, { agent: 'x', event: 'Stop', expect: { blocked: true } });
  await passes(box, { event: 'Stop', expect: { blocked: false } });
});

test('an answer that no hook takes fails the scenario', async () => {
  const scenario = { event: 'Stop', answers: [{ hook: 'promt', ok: true }], expect: { blocked: false } };
  expect(await mismatches(project({}), scenario)).toMatchObject([{ what: 'answers' }]);
});

describe('files', () => {
  test('never reach the project, through links either, and the copy is removed', async () => {
    const hook = command(
      'cat kept shared/a linked node_modules/p/a node_modules/p/b out/a gone; echo hook > kept; true',
    );
    const originals = [
      'project/kept',
      'outside/a',
      'outside/b',
      'project/node_modules/p/a',
      'project/node_modules/p/b',
    ];
    const files = Object.fromEntries([...originals, 'project/out/a', 'project/gone'].map((name) => [name, 'old ']));
    const box = project(hooksOn('SessionStart', hook), { ...files, 'project/.gitignore': 'out/' });
    fs.symlinkSync('../outside', box.path('project/shared'));
    fs.symlinkSync('../outside/b', box.path('project/linked'));
    const before = fs.readdirSync(box.root, { recursive: true });

    await passes(box, {
      files: {
        kept: '1 ',
        'shared/a': '2 ',
        linked: '3 ',
        'node_modules/p/a': '4 ',
        'out/a': '5',
        gone: null,
        'new/x': '',
      },
      event: 'SessionStart',
      expect: { model: { equals: '1 2 3 4 old 5' }, files: { kept: 'hook', gone: null, 'new/x': [] } },
    });
    for (const name of Object.keys(files)) expect(box.read(name)).toBe('old ');
    expect(fs.readdirSync(box.root, { recursive: true })).toEqual(before);
  });

  test("a report names the project's files, not the copy's", async () => {
    const box = project(hooksOn('SessionStart', command('pwd')));
    const scenario = { files: {}, cwd: 'new', event: 'SessionStart', expect: { model: { equals: '<project>/new' } } };
    const { steps } = await assertScenario(scenario, options(box));
    expect(steps[0].outcome.hooks[0].source.file).toBe(box.path('project/.claude/settings.json'));
  });

  test('the copy has its own repository, even inside a git hook', async () => {
    const commit = 'git -c user.name=t -c user.email=t@example.com commit -q';
    const hook = command(`git branch --show-current; git remote; git status -s; git add -A; ${commit} -m two`);
    const box = project(hooksOn('SessionStart', hook));
    const sh = (line) => execFileSync('sh', ['-c', line], { cwd: box.project, env: box.env, encoding: 'utf8' });
    sh(`git init -q -b work && git add -A && ${commit} -m one`);
    box.env.GIT_DIR = box.path('project/.git');
    await passes(box, { files: { x: '' }, event: 'SessionStart', expect: { model: { equals: 'work\n?? x' } } });
    expect(sh('git log --format=%s; git status -s')).toBe('one\n');
  });

  test('a setup that fails is the reason given', async () => {
    const box = project({});
    const result = await runScenario(
      { setup: 'echo oops >&2; false', bash: 'ls', expect: { blocked: false } },
      options(box),
    );
    expect(result).toMatchObject({
      passed: false,
      error: { rule: 'setup-failed', message: expect.stringContaining('oops') },
    });
    expect(copies(box)).toEqual([]);
  });

  test('a repository that git cannot clone is only a warning', async () => {
    const box = project({}, { 'project/.git/HEAD': '' });
    const result = await runScenario({ files: {}, event: 'Stop', expect: { blocked: false } }, options(box));
    expect(result).toMatchObject({ passed: true, diagnostics: [{ rule: 'no-repository' }] });
  });

  test('a hook that the copy lacks is reported', async () => {
    const box = project({}, { '.git/HEAD': '', '.claude/settings.local.json': hooksOn('Stop', command('exit 2')) });
    const { diagnostics } = await runScenario({ files: {}, event: 'Stop', expect: { blocked: true } }, options(box));
    expect(diagnostics).toMatchObject([{ rule: 'not-in-copy' }]);
  });
});

test('a scenario in code is held to the same format', async () => {
  const box = project({});
  await expect(runScenario({ bash: 'ls' }, options(box))).rejects.toThrow('expects nothing');
  await expect(runScenario({ bash: 'ls', expect: { blocked: undefined } }, options(box))).rejects.toThrow('is empty');
  await expect(runScenario({ bash: 'ls', expect: { block: true } }, options(box))).rejects.toThrow('no key "block"');
});
