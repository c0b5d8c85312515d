// Fires events at installed or resident hooks while all that they stand on is changed: node installed.mjs MODE EVENTS
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createEngine } from '../dist/index.js';
import { findHookProcesses } from './processes.mjs';

const [mode, events] = [process.argv[2], Number(process.argv[3])];
const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const CONVERSATIONS = 4;
const EVENTS_A_TURN = 10;
const [projectDir, tempDir] = [path.resolve('project'), path.resolve('tmp')];
const env = { ...process.env, PATH: `${path.dirname(process.execPath)}:${process.env.PATH}`, TMPDIR: tempDir };
const cli = (...args) => execFileSync(process.execPath, [CLI, ...args], { cwd: projectDir, env });

const HOOKS = `import { context, on } from 'hookwright/sdk';
import { guards } from './guards.js';
export default [
  ...(guards ?? []),
  on('PreToolUse', { if: 'Bash(* crash)' }, () => void process.kill(process.pid, 'SIGKILL')),
  on('PreToolUse', { if: 'Bash(* throw)' }, () => JSON.parse('{')),
  on('PreToolUse', { matcher: 'Bash' }, ({ tool_input }) => (/crash|throw/.test(tool_input.command) ? undefined : context('seen'))),
];`;
const guardsAt = (edit) => `import { deny, on } from 'hookwright/sdk';
import { word, version } from 'policy';
export const guards = [
  on('PreToolUse', { matcher: 'Bash', onFailure: 'block' }, async ({ tool_input }) => {
    await new Promise((resolve) => setTimeout(resolve, 1));
    if (tool_input.command.includes(word)) return deny('edit ${edit}, package ' + version);
  }),
];`;

function write(name, text) {
  fs.mkdirSync(path.dirname(`${projectDir}/${name}`), { recursive: true });
  fs.writeFileSync(`${projectDir}/${name}`, text);
}

let [edit, version] = [0, 0];
const saveGuards = () => write('.claude/guards.ts', guardsAt(++edit));

/** As pnpm does: a new folder, and the link pointed to it. */
function installPackage() {
  const folder = `.pnpm/policy@${++version}/node_modules/policy`;
  write(`node_modules/${folder}/index.js`, `exports.word = 'forbidden'; exports.version = ${version};`);
  fs.rmSync(`${projectDir}/node_modules/policy`, { force: true });
  fs.symlinkSync(folder, `${projectDir}/node_modules/policy`);
}

async function saveInSteps(unfinished) {
  write('.claude/guards.ts', unfinished);
  await sleep(150);
  saveGuards();
}

let seed = 1;
function pick(items) {
  seed = (seed * 48_271) % 2_147_483_647;
  return items[seed % items.length];
}

const DISTURBANCES = {
  edits: saveGuards,
  'emptied imports': () => saveInSteps(''),
  'broken edits': () => saveInSteps('export const guards = ['),
  'loads that never end': () => saveInSteps(`await new Promise(() => {});\n${guardsAt(edit)}`),
  upgrades: installPackage,
  // Only this soak's own hooks have its project in their environment.
  kills: () => kill(pick(findHookProcesses(projectDir))),
  'removals of the temporary folder': async () => {
    fs.rmSync(tempDir, { recursive: true, force: true });
    await sleep(150);
    fs.mkdirSync(tempDir);
  },
};

function kill(pid) {
  try {
    if (pid) process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

fs.mkdirSync(tempDir);
write('.claude/hooks.ts', HOOKS);
saveGuards();
installPackage();
cli('install', '--trust', ...(mode === 'resident' ? ['--resident'] : []));
const engine = await createEngine({ projectDir, trusted: true, env });
const bash = (session, command) => session.fire('PreToolUse', { tool_name: 'Bash', tool_input: { command } });

const counts = { fired: 0, failures: 0 };
const faults = [];
async function converse() {
  const session = engine.session();
  for (let turn = 0; counts.fired < events; turn++) {
    if (turn % EVENTS_A_TURN === 0) await session.fire('UserPromptSubmit', { prompt: 'Go on.' });
    if (counts.fired++ >= events) break;
    const command = `${pick(['forbidden', 'harmless'])} ${pick([...Array(18).fill('call'), 'crash', 'throw'])}`;
    const outcome = await bash(session, command);
    const said = outcome.toModel.map(({ text }) => text).join();
    const isForbidden = command.startsWith('forbidden');
    const wentWell = said.includes('seen') && (isForbidden ? said.includes('package') : !outcome.blocked);
    if (!wentWell) counts.failures++;
    if (isForbidden && outcome.permission !== 'deny') faults.push({ fault: 'went through', command, outcome });
    if (!wentWell && outcome.toUser.length === 0) faults.push({ fault: 'failed in silence', command, outcome });
    // A dead server answers at once, and would use up the events before the next prompt has started another.
    if (outcome.hooks.some(({ status }) => status === 'failed')) turn = -1;
  }
}

const done = Object.fromEntries(Object.keys(DISTURBANCES).map((name) => [name, 0]));
async function disturb() {
  while (counts.fired < events) {
    for (const [name, disturbance] of Object.entries(DISTURBANCES)) {
      await sleep(pick([50, 150, 400]));
      await disturbance();
      done[name]++;
    }
  }
}

try {
  await Promise.all([disturb(), ...Array.from({ length: CONVERSATIONS }, converse)]);
  const session = engine.session();
  await session.fire('UserPromptSubmit', { prompt: 'Go on.' });
  const { toModel, toUser } = await bash(session, 'forbidden call');
  const disturbances = Object.entries(done).map(([name, count]) => `${count} ${name}`);
  console.log(
    `${mode}: ${events} events, of which ${counts.failures} met a failure, through ${disturbances.join(', ')}`,
  );
  assert.equal(faults.length, 0, JSON.stringify(faults.slice(0, 3), null, 2));
  assert.equal(toModel[0].text, `edit ${edit}, package ${version}`, `At rest, old code answers. ${toUser[0]?.text}`);
} finally {
  await engine.close();
  cli('serve', '--stop');
}
