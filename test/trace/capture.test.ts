import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTrace } from '../../src/trace/index.js';
import { withPackage } from '../support/docs.js';
import { command, hooksOn, project, sandbox } from '../support/sandbox.js';
import { CAPTURE, call, parseLines, record, STORE } from './support.js';

const capture = (box, event, fields) => box.node([CAPTURE], { stdin: JSON.stringify(record(0, event, fields).input) });
const SILENT = { code: 0, stdout: '', stderr: '' };
const FILE = `${STORE}/one.jsonl`;
const LOCAL = 'project/.claude/settings.local.json';

describe('capture', () => {
  test('appends one timed, versioned, redacted record that only its owner can read', async () => {
    const [box, before] = [sandbox(), Date.now()];
    expect(await capture(box, 'UserPromptSubmit', { prompt: `감마 ghp_${'a'.repeat(36)}` })).toMatchObject(SILENT);
    const records = parseLines(box.read(FILE));
    expect(records).toMatchObject([{ v: 1, input: { prompt: '감마 [redacted]' } }]);
    expect(Math.abs(records[0].at - before)).toBeLessThan(60_000);
    expect([STORE, FILE].map((name) => fs.statSync(box.path(name)).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  test('is silent about bad input, which `trace list` then reports', async () => {
    const box = sandbox();
    for (const stdin of ['', '{"a":', '{}']) expect(await box.node([CAPTURE], { stdin })).toMatchObject(SILENT);
    const { diagnostics } = (await box.cli(['trace', 'list', '--json'])).json();
    expect(diagnostics).toMatchObject([{ rule: 'trace-failure', message: expect.stringContaining('3 failures') }]);
  });

  test('is silent when it has nowhere to write', async () => {
    expect(await capture(sandbox({ 'home/.local': 'a file' }), 'Stop')).toMatchObject(SILENT);
  });

  test('keeps an id that is no file name inside the folder', async () => {
    const box = sandbox();
    await capture(box, 'Stop', { session_id: '../out' });
    expect(fs.readdirSync(box.path(STORE))).toEqual([expect.stringMatching(/^\w{32}\.jsonl$/)]);
    expect((await readTrace('../out', { dir: box.path(STORE) })).id).toBe('../out');
  });

  test('loses nothing among sixteen writers', async () => {
    const box = withPackage({
      'project/writer.mjs': `import { attachTracer } from 'hookwright/trace';
        const { recordModelCall } = attachTracer({ observe() {} });
        await new Promise((resolve) => setTimeout(resolve, Math.max(0, process.argv[3] - Date.now())));
        for (let n = 0; n < 50; n++)
          recordModelCall('one', { id: process.argv[2] + '-' + n, model: 'm', start: 1, end: 2, text: 'γ '.repeat(3500) });`,
    });
    const together = String(Date.now() + 1000);
    const sixteen = Array.from({ length: 16 }, (_, n) => n);
    await Promise.all(sixteen.map((n) => box.node(['writer.mjs', String(n), together])));
    await Promise.all(sixteen.map((n) => capture(box, 'PreToolUse', call(`t${n}`))));
    const { totals, diagnostics } = await readTrace({ records: box.path(FILE) });
    expect({ ...totals, diagnostics }).toMatchObject({ modelCalls: 800, toolCalls: 16, diagnostics: [] });
  });

  test('loses only the line of a writer that was killed in the middle of it', async () => {
    const box = sandbox();
    await capture(box, 'PreToolUse', call('before'));
    const dies = `fs.appendFileSync(process.argv[1], '\\n{"v":1,"at":17'); process.kill(process.pid, 'SIGKILL')`;
    await box.node(['-e', dies, box.path(FILE)]);
    await capture(box, 'PreToolUse', call('after'));
    const { totals, diagnostics } = await readTrace({ records: box.path(FILE) });
    expect(totals.toolCalls).toBe(2);
    expect(diagnostics).toMatchObject([{ rule: 'damaged-line', line: 4 }]);
  });
});

describe('install', () => {
  test('wires hooks that record and decide nothing, in the background but for those that end a run', async () => {
    const box = sandbox();
    expect((await box.cli(['trace', 'install'])).stdout).toContain('Capturing 16 events');
    const { hooks } = JSON.parse(box.read(LOCAL));
    const foreground = Object.keys(hooks).filter((event) => !hooks[event][0].hooks[0].async);
    expect(foreground).toEqual(['Stop', 'StopFailure', 'Interrupt', 'SessionEnd']);

    expect((await box.cli(['check', '--json'])).json().diagnostics).toEqual([]);

    const session = await box.session();
    await session.fire('UserPromptSubmit', { prompt: 'Go' });
    expect(await session.fire('Stop', {})).toMatchObject({ blocked: false, toModel: [], toUser: [], diagnostics: [] });
    await session.drainBackground();
    expect((await box.cli(['trace', 'show', '--json'])).json()).toMatchObject({ id: session.id, title: 'Go' });
  });

  test('changes nothing the second time, and uninstall restores every byte', async () => {
    const original = `\uFEFF${JSON.stringify(hooksOn('Stop', command('true')), null, '\t').replaceAll('\n', '\r\n')}`;
    const box = sandbox({ [LOCAL]: original, 'project/.claude/settings.json': '{ damaged' });
    await box.cli(['trace', 'install', '--dry-run']);
    expect(box.read(LOCAL)).toBe(original);
    await box.cli(['trace', 'install']);
    expect((await box.cli(['trace', 'install', '--json'])).json().changed).toBe(false);
    expect((await box.cli(['trace', 'uninstall', '--json'])).json().files).toEqual([box.path(LOCAL)]);
    expect(box.read(LOCAL)).toBe(original);
  });

  test('refuses a damaged file, and leaves it', async () => {
    const box = sandbox({ [LOCAL]: '{ "a": 1, }' });
    const { code, stderr } = await box.cli(['trace', 'install']);
    expect([code, box.read(LOCAL)]).toEqual([1, '{ "a": 1, }']);
    expect(stderr).toContain('settings.local.json:1:');
  });

  test('puts no path of this machine in a file that is committed', async () => {
    const args = ['trace', 'install', '--scope', 'project', '--json'];
    expect((await sandbox().cli(args)).json().error.rule).toBe('not-a-dependency');
    const box = withPackage();
    await box.cli(args);
    expect(JSON.parse(box.read('project/.claude/settings.json')).hooks.Stop[0].hooks[0]).toMatchObject({
      command: 'node',
      args: ['${CLAUDE_PROJECT_DIR}/node_modules/hookwright/dist/trace-capture.js'],
    });
  });

  test('says when policy keeps the hooks from running', async () => {
    const { diagnostics } = (await project({ disableAllHooks: true }).cli(['trace', 'install', '--json'])).json();
    expect(diagnostics).toMatchObject([{ rule: 'capture-off' }]);
  });
});

test('an event that there is no room for, nor for a note of it, is reported afterwards', async () => {
  const box = sandbox();
  const input = JSON.stringify({ session_id: 'lost', hook_event_name: 'Stop' });
  const { status } = spawnSync('sh', ['-c', 'ulimit -f 0; exec "$0" "$1"', process.execPath, CAPTURE], {
    env: box.env,
    input,
  });
  const { diagnostics } = (await box.cli(['trace', 'list', '--json'])).json();
  expect([status, diagnostics]).toMatchObject([
    0,
    [{ rule: 'trace-failure', message: expect.stringContaining('not recorded') }],
  ]);
});
