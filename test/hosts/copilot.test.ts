import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { command, project, rules } from '../support/sandbox.js';
import { breakBridge, on, runWired, treeOf } from './support.js';

const COPILOT = ['--host', 'copilot'];
const SETTINGS = 'project/.claude/settings.json';
const COUNTS = command('echo >> runs');
const CALL = { sessionId: 'one', toolName: 'bash', toolArgs: { command: 'ls' } };

function sendCall(box) {
  const [{ bash }] = JSON.parse(box.read('project/.github/hooks/hookwright.json')).hooks.preToolUse;
  return runWired(bash, { ...CALL, cwd: box.project }, { cwd: box.project, env: box.env }, 'bash');
}

/** Copilot starts the command of a Claude Code hook with bash, and with the handler's "env". */
function runsByItself(box) {
  const [handler] = JSON.parse(box.read(SETTINGS)).hooks.PreToolUse[0].hooks;
  fs.rmSync(box.path('project/runs'), { force: true });
  execFileSync('bash', ['--norc', '-c', handler.command], { cwd: box.project, env: { ...box.env, ...handler.env } });
  return box.exists('project/runs');
}

describe('a hook that Copilot would run by itself', () => {
  test('is edited only with consent', async () => {
    const box = project({ hooks: on('PreToolUse', 'Bash', COUNTS) });
    const before = treeOf(box.project);
    const { error } = (await box.cli(['install', ...COPILOT, '--trust', '--json'])).json();
    expect([error.rule, treeOf(box.project)]).toEqual(['consent-needed', before]);
  });

  test('stands down for a user whose bridge runs it, and for nobody else', async () => {
    const box = project({ hooks: on('PreToolUse', 'Bash', COUNTS) });
    await box.cli(['install', ...COPILOT, '--yes']);
    await sendCall(box);
    expect([box.read('project/runs'), runsByItself(box)]).toEqual(['\n', false]);
    expect((await box.cli(['check', '--json'])).json().diagnostics).toEqual([]);

    fs.rmSync(box.path('home/.local/state/hookwright/trusted.json'));
    await sendCall(box);
    expect(runsByItself(box)).toBe(true);
  });

  test('is reported when it is added later', async () => {
    const box = project({});
    await box.cli(['install', ...COPILOT, '--yes']);
    box.write(SETTINGS, { hooks: on('PreToolUse', 'Bash', COUNTS) });
    expect((await sendCall(box)).stdout).toMatch(/runs twice.*install --host copilot/);
    expect(rules((await box.cli(['check', ...COPILOT, '--json'])).json())).toContain('host-not-wired');
  });

  test.each([
    ['on one line', (settings) => JSON.stringify(settings)],
    ['with tabs and CRLF', (settings) => `${JSON.stringify(settings, null, '\t').replaceAll('\n', '\r\n')}\r\n`],
  ])('comes back byte for byte from a file %s', async (_, save) => {
    const text = save({ hooks: on('PreToolUse', 'Bash', COUNTS, command('echo «ü»', { env: { A: 'b' } })) });
    const box = project({}, { [SETTINGS]: text });
    await box.cli(['install', ...COPILOT, '--yes']);
    expect(box.read(SETTINGS).match(/BASH_ENV/g)).toHaveLength(2);
    await box.cli(['uninstall', ...COPILOT]);
    expect(box.read(SETTINGS)).toBe(text);
  });

  test('loses its "env" on uninstall also in a clone, which has no receipt', async () => {
    const settings = { hooks: on('PreToolUse', 'Bash', COUNTS) };
    const box = project(settings);
    await box.cli(['install', ...COPILOT, '--yes']);
    fs.rmSync(box.path('home/.local'), { recursive: true });
    await box.cli(['uninstall', ...COPILOT]);
    expect(JSON.parse(box.read(SETTINGS))).toEqual(settings);
  });
});

test.each([
  ['bridge', breakBridge],
  ['launcher', (box) => fs.rmSync(box.path('project/.github/hooks/hookwright.cjs'))],
])('without its %s only a guard that fails closed refuses', async (_, damage) => {
  for (const [onFailure, permissionDecision] of [['block', 'deny'], []]) {
    const box = project({ hooks: on('PreToolUse', 'Bash', command('true', { onFailure })) });
    await box.cli(['install', ...COPILOT, '--yes']);
    damage(box);
    const reply = await sendCall(box);
    expect([reply.code, reply.permissionDecision]).toEqual([0, permissionDecision]);
    expect(reply.stdout).toContain('could not run your hooks');
  }
});
