import fs from 'node:fs';
import { expect, test } from 'vitest';
import { command, project } from '../support/sandbox.js';
import { breakBridge, on, runWired } from './support.js';

const GEMINI = ['--host', 'gemini'];
const WIRING = 'project/.gemini/settings.json';

function sendCall(box) {
  const [{ command }] = JSON.parse(box.read(WIRING)).hooks.BeforeTool[0].hooks;
  const call = { session_id: 'one', cwd: box.project, tool_name: 'run_shell_command', tool_input: { command: 'ls' } };
  return runWired(command, call, { cwd: box.project, env: box.env });
}

test('settings with comments keep them, and come back byte for byte', async () => {
  const text = '// Ours\r\n{\r\n  /* «ü» */ "ui": { "theme": "dark" }\r\n}\r\n';
  const box = project({}, { [WIRING]: text });
  await box.cli(['install', ...GEMINI, '--trust']);
  expect(box.read(WIRING)).toMatch(/^\/\/ Ours.*«ü».*hookwright\.cjs/s);
  await box.cli(['uninstall', ...GEMINI]);
  expect(box.read(WIRING)).toBe(text);
});

test.each([[{ enabled: false }], [{ disabled: ['hookwright'] }]])(
  'install says that %j turns it off',
  async (hooksConfig) => {
    const box = project({}, { 'home/.gemini/settings.json': { hooksConfig } });
    const [{ diagnostics }] = (await box.cli(['install', ...GEMINI, '--trust', '--json'])).json().hosts;
    expect(diagnostics).toMatchObject([{ rule: 'host-switched-off', line: 3 }]);
  },
);

test.each([
  ['block', { decision: 'deny' }, 2],
  [undefined, { systemMessage: expect.stringContaining('Torn') }, 1],
])(
  'a guard with onFailure %s, first without the bridge and then without the launcher',
  async (onFailure, reply, code) => {
    const box = project({ hooks: on('PreToolUse', 'Bash', command('true', { onFailure })) });
    await box.cli(['install', ...GEMINI, '--trust']);
    breakBridge(box);
    expect(await sendCall(box)).toMatchObject({ code: 0, ...reply });
    fs.rmSync(box.path('project/.gemini/hookwright.cjs'));
    expect((await sendCall(box)).code).toBe(code);
  },
);
