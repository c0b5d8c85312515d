import fs from 'node:fs';
import { expect, test } from 'vitest';
import { command, hooksOn, own, prints, project, sandbox } from '../support/sandbox.js';

const SETTINGS = 'project/.claude/settings.json';
const stopHook = (name) => hooksOn('Stop', command(`true ${name}`));

async function watching(box, prepare = async (_session) => {}) {
  const session = await box.session();
  await prepare(session);
  const seen = [];
  await session.watch({
    onOutcome: (outcome) => seen.push(outcome),
    onDiagnostic: (diagnostic) => seen.push(diagnostic),
  });
  const next = async () => {
    await expect.poll(() => seen.length, { timeout: 20_000 }).toBeGreaterThan(0);
    return seen.shift();
  };
  return { session, next, stopHooks: () => session.plan('Stop', {}).run.map(({ hook }) => hook.label) };
}

test('a changed file fires ConfigChange and swaps the snapshot', async () => {
  const box = project(stopHook('old'));
  const { session, next, stopHooks } = await watching(box);
  const inputs = [];
  session.on('ConfigChange', (input) => void inputs.push(input));
  box.write(SETTINGS, stopHook('new'));
  expect(await next()).toMatchObject({ event: 'ConfigChange', blocked: false });
  expect(inputs).toMatchObject([{ source: 'project_settings', file_path: box.path(SETTINGS) }]);
  expect(stopHooks()).toEqual(['true new']);
  fs.rmSync(box.path(SETTINGS));
  await next();
  expect(stopHooks()).toEqual([]);
});

test('a file is seen even when its folder is made later', async () => {
  const box = sandbox();
  const { next, stopHooks } = await watching(box);
  box.write(SETTINGS, stopHook('new'));
  await next();
  expect(stopHooks()).toEqual(['true new']);
});

test('a blocked change stays out, also when another file changes later; policy cannot be blocked', async () => {
  const box = project(stopHook('old'), { 'home/.claude/settings.json': hooksOn('ConfigChange', command('exit 2')) });
  const { next, stopHooks } = await watching(box);
  box.write(SETTINGS, stopHook('refused'));
  expect((await next()).blocked).toBe(true);
  box.write('managed/managed-settings.d/10.json', stopHook('managed'));
  expect((await next()).blocked).toBe(false);
  expect(stopHooks()).toEqual(['true old', 'true managed']);
});

test.each(['{"hooks": {"Sto', '', JSON.stringify({ hooks: { PreToolUse: [{}] } })])(
  'the text %j keeps the last good snapshot, and says so',
  async (text) => {
    const box = project(stopHook('old'));
    const { next, stopHooks } = await watching(box);
    box.write(SETTINGS, text);
    expect(await next()).toMatchObject({ rule: 'change-not-taken', file: box.path(SETTINGS), line: 1 });
    expect(stopHooks()).toEqual(['true old']);
    box.write(SETTINGS, stopHook('mended'));
    await next();
    expect(stopHooks()).toEqual(['true mended']);
  },
);

test('an active skill is read again when it changes', async () => {
  const file = 'project/.claude/skills/s/SKILL.md';
  const skill = (name) => `---\n${JSON.stringify(stopHook(name))}\n---\n`;
  const box = sandbox({ [file]: skill('old') });
  const { next, stopHooks } = await watching(box, (session) => session.activateSkill('s'));
  box.write(file, skill('new'));
  expect((await next()).event).toBe('ConfigChange');
  expect(stopHooks()).toEqual(['true new']);
});

test('FileChanged follows its matcher, and moves with the working directory', async () => {
  const box = project(
    { hooks: { FileChanged: [{ matcher: '.env|.envrc', hooks: [command('cat')] }] } },
    { 'project/sub/.env': 'A=1' },
  );
  const { session, next } = await watching(box);
  const change = async () => JSON.parse((await next()).hooks[0].stdout);
  box.write('project/other.txt', 'x');
  box.write('project/.envrc', 'A=1');
  expect(await change()).toMatchObject({ event: 'add', file_path: box.path('project/.envrc') });
  await session.setCwd('sub');
  fs.rmSync(box.path('project/sub/.env'));
  expect(await change()).toMatchObject({ event: 'unlink', file_path: box.path('project/sub/.env') });
});

test('FileChanged follows watchPaths', async () => {
  const box = sandbox({ 'data/list.txt': 'one' });
  const watchPaths = [box.path('data/list.txt')];
  box.write(SETTINGS, {
    hooks: {
      ...hooksOn('SessionStart', prints(own('SessionStart', { watchPaths }))).hooks,
      ...hooksOn('FileChanged', command('cat')).hooks,
    },
  });
  const { next } = await watching(box, (session) => session.fire('SessionStart', { source: 'startup' }));
  box.write('data/list.txt', 'one two');
  expect(JSON.parse((await next()).hooks[0].stdout)).toMatchObject({ event: 'change', file_path: watchPaths[0] });
});
