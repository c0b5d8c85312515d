import { expect, test } from 'vitest';
import { bash, command, hooksOn, project, rules, sandbox, texts } from '../support/sandbox.js';

const tells = (name) => command(`echo "[$${name}]" >&2; exit 2`);

test('a guard that is configured through env gets its setting', async () => {
  const guard = command('grep -q "$FORBIDDEN" && { echo "Not $FORBIDDEN" >&2; exit 2; }; exit 0');
  const session = await project({ env: { FORBIDDEN: 'rm -rf' }, ...hooksOn('PreToolUse', guard) }).session();
  expect(texts((await session.fire('PreToolUse', bash('rm -rf build'))).toModel)).toEqual(['Not rm -rf']);
  expect((await session.fire('PreToolUse', bash('ls'))).blocked).toBe(false);
});

test("an untrusted project's env reaches nothing, and each variable says so", async () => {
  const settings = { env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '1' } };
  const box = project(settings, {
    'project/.claude/settings.local.json': { env: { CLAUDE_PROJECT_DIR: '/x' } },
    'home/.claude/settings.json': { env: { MINE: 'kept' } },
  });
  const engine = await box.engine({ trusted: false });
  expect(engine.snapshot.env).toEqual({ MINE: 'kept' });
  expect(engine.diagnostics).toMatchObject([
    { rule: 'env-ignored', message: expect.stringContaining('not trusted'), line: 3 },
    { rule: 'env-ignored' },
  ]);

  const session = engine.session();
  session.on('Stop', () => ({ decision: 'block', reason: 'More.' }));
  await session.fire('Stop', {});
  expect((await session.fire('Stop', {})).blocked).toBe(true);
});

test.each([
  ['HOME', 'a project cannot set it'],
  ['CLAUDECODE', 'settings cannot set it'],
  ['A=B', 'no process can be given'],
])('%s in a project is reported with its line', async (name, why) => {
  const { diagnostics, snapshot } = await project({ env: { [name]: 'x' } }).engine();
  expect(diagnostics).toMatchObject([{ rule: 'env-ignored', line: 3, message: expect.stringContaining(why) }]);
  expect(snapshot.env).toEqual({});
});

test('a reload brings a changed value to a running session', async () => {
  const withValue = (A) => ({ env: { A }, ...hooksOn('PreToolUse', tells('A')) });
  const box = project(withValue('old'));
  const engine = await box.engine();
  const session = engine.session();
  box.write('project/.claude/settings.json', withValue('new'));
  await engine.reload();
  expect(texts((await session.fire('PreToolUse', bash('ls'))).toModel)).toEqual(['[new]']);
});

test('safe mode names its variable for each hook that it turns off', async () => {
  const session = await project(hooksOn('PreToolUse', tells('A'))).session({ env: { CLAUDE_CODE_SAFE_MODE: '1' } });
  expect(await session.fire('PreToolUse', bash('ls'))).toMatchObject({
    hooks: [],
    diagnostics: [{ severity: 'warning', message: expect.stringContaining('CLAUDE_CODE_SAFE_MODE is set') }],
  });
});

test("moving the user's folder reports the hooks that stay behind", async () => {
  const box = sandbox();
  const settings = { env: { CLAUDE_CONFIG_DIR: box.path('moved') }, ...hooksOn('Stop', command('true')) };
  box.write('home/.claude/settings.json', settings);
  expect(rules(await box.engine())).toEqual(['user-folder-moved']);
});

test('on request, secrets are kept from hooks', async () => {
  const env = { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1', DEPLOY_TOKEN: 'secret', COLOUR: 'red' };
  const session = await project(hooksOn('PreToolUse', tells('DEPLOY_TOKEN'), tells('COLOUR'))).session({ env });
  expect(texts((await session.fire('PreToolUse', bash('ls'))).toModel)).toEqual(['[]', '[red]']);
});
