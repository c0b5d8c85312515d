// One event of another agent through its wiring, against an empty Node script.
import assert from 'node:assert';
import { createHook } from 'node:async_hooks';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { duration, race, report } from '../measure.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const cwd = path.resolve('project');
const guard = { type: 'command', command: 'echo refused >&2; exit 2' };

fs.mkdirSync(`${cwd}/.claude`, { recursive: true });
execFileSync('git', ['init', '-q', cwd]);
fs.writeFileSync(
  `${cwd}/.claude/settings.json`,
  JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Write', hooks: [guard] }] } }),
);
fs.writeFileSync(`${cwd}/empty.js`, '');
execFileSync(process.execPath, [CLI, 'install', '--host', 'codex', '--trust'], { cwd });
// Codex's line does the most, since it asks git for the project's folder.
const { command } = JSON.parse(fs.readFileSync(`${cwd}/.codex/hooks.json`)).hooks.PreToolUse[0].hooks[0];

function send(line, tool_name, text) {
  const input = JSON.stringify({ session_id: 'a', cwd, tool_name, tool_input: { command: text } });
  return execFileSync('/bin/sh', ['-c', line], { cwd, input, encoding: 'utf8', stdio: 'pipe' });
}
const unmatched = () => send(command, 'Bash', 'ls');
const matched = () => send(command, 'apply_patch', '*** Begin Patch\n*** Add File: a\n+a\n*** End Patch');
assert.equal(unmatched(), '');
assert.match(matched(), /"deny"/);

const empty = () => execFileSync('/bin/sh', ['-c', 'node empty.js'], { cwd });
const ms = await race({ empty, unmatched }, { rounds: 60 });
const detail = `${duration(ms.unmatched)} against ${duration(ms.empty)}`;
report('a bridged event that matches no hook', ms.unmatched / ms.empty, { atMost: 2 }, detail);
const { matched: withHook } = await race({ matched }, { rounds: 20 });
console.log(`      one that matches a shell hook: ${(withHook / ms.empty).toFixed(1)} times (${duration(withHook)})`);

// OpenCode loads the plugin into its own process. Node's hooks see each process that is started from this one.
execFileSync(process.execPath, [CLI, 'install', '--host', 'opencode', '--trust'], { cwd });
fs.writeFileSync(`${cwd}/.opencode/package.json`, '{ "type": "module" }');
const { Hookwright } = await import(`${cwd}/.opencode/plugins/hookwright.js`);
const plugin = await Hookwright({ client: { session: { get: async () => ({}) } }, directory: cwd });
const call = (tool, args) => plugin['tool.execute.before']({ tool, sessionID: 'a', callID: 'b' }, { args });
let processes = 0;
createHook({ init: (_, type) => (processes += Number(type === 'PROCESSWRAP')) }).enable();
await assert.rejects(call('write', { filePath: 'a', content: 'a' }), /refused/);
assert.equal(processes, 1);
const { inPlugin } = await race({ inPlugin: () => call('bash', { command: 'ls' }) }, { rounds: 200 });
report('processes that such an event starts in OpenCode', processes - 1, { atMost: 0 }, duration(inPlugin));
