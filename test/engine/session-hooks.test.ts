import { describe, expect, test } from 'vitest';
import { bash, command, hooksOn, own, project, rules, sandbox, texts } from '../support/sandbox.js';

const never = () => new Promise(() => {});

describe('a callback', () => {
  test('decides as any hook does, until it is removed', async () => {
    const session = await sandbox().session();
    const remove = session.on('PreToolUse', { matcher: 'Bash', if: 'Bash(rm *)' }, async ({ tool_input }) =>
      own('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: tool_input.command }),
    );
    expect(texts((await session.fire('PreToolUse', bash('rm x'))).toModel)).toEqual(['rm x']);
    expect((await session.fire('PreToolUse', bash('ls'))).hooks).toEqual([]);
    remove();
    expect(session.hasHooks('PreToolUse')).toBe(false);
  });

  test('is given the input without its being serialised', async () => {
    const session = await sandbox().session();
    const tool_input = { toJSON: () => expect.unreachable() };
    let given: unknown;
    session.on('PreToolUse', (input) => {
      given = input.tool_input;
    });
    await session.fire('PreToolUse', { tool_name: 'X', tool_input });
    expect(given.toJSON).toBe(tool_input.toJSON);
  });

  test.each([
    () => JSON.parse('{'),
    () => Promise.reject(Object.create(null)),
    () => 'deny',
    () => ({
      get decision() {
        throw new Error('no');
      },
    }),
  ])('that misbehaves is a failure, not a rejection: %#', async (callback) => {
    const session = await sandbox().session();
    session.on('PreToolUse', callback);
    expect(await session.fire('PreToolUse', bash('ls'))).toMatchObject({
      blocked: false,
      hooks: [{ status: 'failed' }],
    });
  });

  test.each([
    ['PreToolUse', bash('ls'), true],
    ['UserPromptSubmit', { prompt: 'hi' }, true],
    ['Stop', {}, false],
  ])('that times out on %s is aborted, and blocks: %#', async (event, input, blocked) => {
    const session = await sandbox().session();
    let signal: AbortSignal | undefined;
    session.on(event, { timeout: 0.01 }, (_, context) => {
      signal = context.signal;
      return never();
    });
    expect([(await session.fire(event, input)).blocked, signal?.aborted]).toEqual([blocked, true]);
  });

  test('runs in an untrusted workspace, and is stopped by managed policy alone', async () => {
    const run = async (options) => {
      const session = await sandbox().session(options);
      session.on('Stop', () => {});
      return (await session.fire('Stop', {})).hooks.length;
    };
    expect(await run({ trusted: false, sources: { user: { disableAllHooks: true } } })).toBe(1);
    expect(await run({ sources: { managed: { disableAllHooks: true } } })).toBe(0);
  });

  test('is never merged with its twin', async () => {
    const session = await sandbox().session();
    const callback = () => {};
    session.on('Stop', callback);
    session.on('Stop', callback);
    expect((await session.fire('Stop', {})).hooks).toHaveLength(2);
  });
});

test('a function hook judges the messages, and false blocks with its message', async () => {
  const session = await sandbox().session({}, { messages: () => ['hello'] });
  session.addHook('Stop', {
    type: 'function',
    callback: (messages) => messages.includes('tested'),
    errorMessage: 'Run the tests.',
  });
  expect(await session.fire('Stop', {})).toMatchObject({ blocked: true, toModel: [{ text: 'Run the tests.' }] });
  expect((await session.fire('Stop', {}, { messages: ['tested'] })).blocked).toBe(false);
});

test('a command can be added too, and a malformed hook is refused at once', async () => {
  const session = await sandbox().session();
  session.addHook('Stop', command('exit 2'));
  expect((await session.fire('Stop', {})).blocked).toBe(true);
  expect(() => session.addHook('Stop', { type: 'command' })).toThrow('"command" is missing');
  expect(() => session.on('stop', () => {})).toThrow('Did you mean Stop?');
});

test("two sessions of one engine do not see each other's hooks or stops", async () => {
  const engine = await project(hooksOn('Stop', command('cat; exit 2'))).engine();
  const [one, two] = [engine.session(), engine.session()];
  one.on('Stop', () => {});
  expect((await one.fire('Stop', {})).hooks).toHaveLength(2);
  expect((await two.fire('Stop', {})).hooks).toMatchObject([
    { stdout: expect.stringContaining('"stop_hook_active":false') },
  ]);
});

describe('the Stop loop', () => {
  const looping = async (env = {}) => {
    const session = await sandbox().session({ env });
    const active = [];
    for (const event of ['Stop', 'SubagentStop']) {
      session.on(event, (input) => {
        active.push(input.stop_hook_active);
        return { decision: 'block', reason: 'again' };
      });
    }
    return { session, active };
  };

  test('is counted for each agent, and anew after a prompt', async () => {
    const { session, active } = await looping();
    await session.fire('Stop', {});
    for (const agent_id of ['a', 'b', 'a']) await session.fire('SubagentStop', { agent_type: 'x', agent_id });
    await session.fire('UserPromptSubmit', { prompt: 'next' });
    await session.fire('Stop', {});
    expect(active).toEqual([false, false, false, true, false]);
  });

  test.each([
    ['2', 2],
    ['0', 30],
  ])('with a cap of %s blocks %i of 30 in a row', async (cap, expected) => {
    const { session } = await looping({ CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: cap });
    let blocks = 0;
    while (blocks < 30 && (await session.fire('Stop', {})).blocked) blocks++;
    expect(blocks).toBe(expected);
  });
});

describe('frontmatter', () => {
  const markdown = (event, handler) =>
    `---\nname: reviewer\ndescription: Use when: a diff needs a look\nhooks:\n  ${event}:\n    - hooks:\n        - ${JSON.stringify(handler)}\n---\nText\n`;

  test("a skill's hooks run once it is active, and know their line", async () => {
    const file = 'project/.claude/skills/review/SKILL.md';
    const box = sandbox({ [file]: `\uFEFF${markdown('Stop', command('true')).replaceAll('\n', '\r\n')}` });
    const session = await box.session();
    expect(session.hasHooks('Stop')).toBe(false);
    await session.activateSkill('review');
    expect((await session.fire('Stop', {})).hooks[0].source).toEqual({
      kind: 'skill',
      name: 'review',
      file: box.path(file),
      line: 7,
      column: 11,
    });
    await expect(session.activateSkill('reveiw')).rejects.toThrow('Did you mean review?');
  });

  test('once stays until the hook succeeds, and means nothing in settings', async () => {
    const once = command('[ -e ready ]', { once: true });
    const box = project(hooksOn('Stop', once), { 'home/.claude/skills/s/SKILL.md': markdown('Stop', once) });
    const session = await box.session();
    await session.activateSkill('s');
    const kinds = async () => (await session.fire('Stop', {})).hooks.map(({ source }) => source.kind);
    expect(await kinds()).toEqual(['project', 'skill']);
    box.write('project/ready', '');
    expect([await kinds(), await kinds()]).toEqual([['project', 'skill'], ['project']]);
  });

  test("an agent's Stop becomes SubagentStop, applies to it alone and ends with it", async () => {
    const box = sandbox({ 'project/.claude/agents/file-name.md': markdown('Stop', command('[ -e ready ] || exit 2')) });
    const session = await box.session();
    await session.activateAgent('reviewer', 'a1');
    const stop = (agent_id) => session.fire('SubagentStop', { agent_type: 'reviewer', agent_id });
    expect([(await session.fire('Stop', {})).blocked, (await stop('a2')).blocked, (await stop('a1')).blocked]).toEqual([
      false,
      false,
      true,
    ]);
    box.write('project/ready', '');
    expect((await stop('a1')).hooks).toHaveLength(1);
    expect(session.hooks).toEqual([]);
  });

  test("a plugin's skill gets the plugin's root", async () => {
    const box = sandbox({
      'tools/skills/s/SKILL.md': markdown('Stop', command('echo "$CLAUDE_PLUGIN_ROOT" >&2; exit 2')),
    });
    const session = await box.session({ pluginDirs: [box.path('tools')] });
    await session.activateSkill('tools:s');
    expect(texts((await session.fire('Stop', {})).toModel)).toEqual([box.path('tools')]);
  });

  test.each(['---\nhooks:\n  Stop: [\n---\n', '---\nhooks: {}\n'])(
    'that is broken is reported with its line: %j',
    async (text) => {
      const session = await sandbox({ 'project/.claude/skills/s/SKILL.md': text }).session();
      await session.activateSkill('s');
      expect(session.diagnostics).toMatchObject([{ rule: 'invalid-frontmatter', line: expect.any(Number) }]);
    },
  );

  test('is bound by policy', async () => {
    const box = sandbox({ 'project/.claude/skills/s/SKILL.md': markdown('Stop', command('true')) });
    const session = await box.session({ sources: { managed: { allowManagedHooksOnly: true } } });
    await session.activateSkill('s');
    expect(rules(await session.fire('Stop', {}))).toEqual(['policy']);
  });
});

test('frontmatter that nests too deep is refused', async () => {
  const session = await sandbox({
    'project/.claude/skills/s/SKILL.md': `---\nhooks:\n  Stop: ${'['.repeat(3 << 20)}\n---\n`,
  }).session();
  await session.activateSkill('s');
  expect(session.diagnostics).toMatchObject([{ line: 3, message: expect.stringContaining('limit of 200 levels') }]);
});
