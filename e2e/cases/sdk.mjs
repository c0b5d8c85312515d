// .claude/hooks.ts inside real Claude Code, as commands and resident: what takes effect, and what it costs.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { duration, median, report } from '../../bench/measure.mjs';
import { converse, transcriptEntries } from '../../test/conformance/lib/reference.mjs';
import { markersIn, openSandbox } from '../../test/conformance/lib/sandbox.mjs';

if (Object.keys(os.networkInterfaces()).some((name) => name !== 'lo') || !process.env.CLAUDE_BIN) {
  console.error('Start this through `npm run e2e`, which gives it a network namespace with loopback alone.');
  process.exit(2);
}

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const PROJECT = "my project's";
const DONE = [{ type: 'text', text: 'finished' }];
let calls = 0;
const call = (name, input) => [{ type: 'tool_use', id: `toolu_${++calls}`, name, input }];
const bash = (command) => call('Bash', { command });

/** Runs `work` in a project whose model gives the answers of `script` in turn. An answer may be a function. */
async function inProject(files, script, work) {
  const requests = [];
  const inProjectFolder = Object.entries(files).map(([name, content]) => [`${PROJECT}/${name}`, content]);
  const box = await openSandbox({ project: PROJECT, files: Object.fromEntries(inProjectFolder) }, (request) => {
    if (request.max_tokens <= 1) return DONE;
    const answer = script[requests.push(request) - 1] ?? DONE;
    return typeof answer === 'function' ? answer(project) : answer;
  });
  const env = { ...box.env, HOOKWRIGHT_MANAGED_DIR: `${box.root}/managed` };
  const project = {
    box,
    made: (name) => fs.existsSync(`${box.project}/${name}`),
    /** The markers that the model had been shown by its request with this index. */
    seenBy: (index) => markersIn(requests[index].messages),
    cli: (...args) => JSON.parse(execFileSync(process.execPath, [CLI, ...args, '--json'], { cwd: box.project, env })),
  };
  try {
    return await work(project);
  } finally {
    project.cli('serve', '--stop');
    box.close();
  }
}

const HOOKS = `import { execSync } from 'node:child_process';
import { block, context, deny, on, rewrite } from 'hookwright/sdk';

export default [
  on('SessionStart', () => context('MK_START')),
  on('UserPromptSubmit', () => context('MK_PROMPT')),
  on('PreToolUse', { matcher: 'Bash' }, ({ tool_input }) => {
    console.log('noise');
    execSync('echo more noise', { stdio: 'inherit' });
    if (tool_input.command === 'touch original') return rewrite({ command: 'touch rewritten' });
  }),
  on('PreToolUse', { matcher: 'Bash' }, () => { throw new Error('MK_THROWN'); }),
  on('PreToolUse', { matcher: 'Bash', onFailure: 'block' }, ({ tool_input }) => {
    if (tool_input.command === 'touch rewritten') return context('MK_CHAINED');
    if (tool_input.command.includes('forbidden')) return deny('MK_DENIED');
  }),
  on('PreToolUse', { matcher: 'Write' }, ({ tool_input }) => rewrite({ content: tool_input.content.toUpperCase() })),
  on('Stop', ({ stop_hook_active }) => (stop_hook_active ? undefined : block('MK_GATE'))),
];`;
const LONG_TEXT = 'é'.repeat(400_000);

async function takesEffect(...flags) {
  const write = ({ box }) => call('Write', { file_path: `${box.project}/long`, content: LONG_TEXT });
  const script = [bash('touch forbidden'), bash('touch original'), DONE, write];
  await inProject({ '.claude/hooks.ts': HOOKS }, script, async ({ box, cli, made, seenBy }) => {
    cli('install', '--trust', ...flags);
    await converse(box, { steps: ['go'] });
    assert.deepEqual(seenBy(0), ['MK_PROMPT', 'MK_START']);
    assert.ok(seenBy(1).includes('MK_DENIED') && !made('forbidden'), 'the deny');
    assert.ok(made('rewritten') && !made('original'), 'the rewrite');
    assert.ok(seenBy(2).includes('MK_CHAINED'), 'context from a handler that saw the rewrite');
    assert.ok(!seenBy(2).includes('MK_GATE') && seenBy(3).includes('MK_GATE'), 'the Stop gate');
    assert.ok(fs.readFileSync(`${box.project}/long`, 'utf8') === LONG_TEXT.toUpperCase(), 'a large event and reply');
    const toUser = transcriptEntries(box).filter(({ attachment }) => attachment?.type === 'hook_system_message');
    assert.deepEqual(markersIn(toUser), ['MK_THROWN']);
    console.log(`ok    deny, rewrite, context and a Stop gate after: install ${flags.join(' ')}`);
  });
}

async function outlivesItsServer() {
  let conversations;
  const kill = async ({ cli }) => {
    const status = cli('serve', '--status');
    conversations = status.conversations;
    process.kill(status.pid, 'SIGKILL');
    await sleep(200);
    return bash('touch unguarded');
  };
  const write = ({ box }) => call('Write', { file_path: `${box.project}/open`, content: 'a' });
  const script = [kill, write, DONE, bash('touch later')];
  await inProject({ '.claude/hooks.ts': HOOKS }, script, async ({ box, cli, made }) => {
    cli('install', '--trust', '--resident', '--idle', '1');
    await converse(box, { steps: ['go', 'again'] });
    assert.equal(conversations, 1);
    assert.ok(!made('unguarded'), 'a guard stays closed');
    assert.ok(made('open'), 'other handlers fail open');
    assert.ok(made('later'), 'the server is back by the next prompt');
    for (let tries = 0; tries < 50 && cli('serve', '--status').running; tries++) await sleep(200);
    assert.ok(!cli('serve', '--status').running, 'it exits after the conversation');
    console.log('ok    a killed server: guards stay closed, it comes back, and it exits after the conversation');
  });
}

const ROUNDS = 60;
const FIVE = [1, 2, 3, 4, 5];
const PLAIN_HOOK = `let text = '';
for await (const chunk of process.stdin) text += chunk;
if (JSON.parse(text).tool_input.file_path.endsWith(process.argv[2])) process.exit(2);`;
const HANDLERS = FIVE.map(
  (n) => `on('PreToolUse', { matcher: 'Read' }, ({ tool_input }) => {
    if (tool_input.file_path.endsWith('.${n}')) return deny('No.');
  })`,
);

/** Has the model read a file again and again, each time that `turn` lets it, and gives the times from call to result. */
function timeReads(files, turn, prepare) {
  const times = [];
  const read = async ({ box }) => {
    const file_path = `${box.project}/file${times.length}`;
    fs.writeFileSync(file_path, 'text');
    await turn.take();
    return call('Read', { file_path });
  };
  const steps = Array.from({ length: ROUNDS + 1 }, (_, round) => (project) => {
    if (round > 0) times.push(turn.pass());
    return round < ROUNDS ? read(project) : DONE;
  });
  return inProject(files, steps, async (project) => {
    prepare?.(project);
    await converse(project.box, { steps: ['go'] });
    assert.equal(times.length, ROUNDS);
    return { ms: median(times), events: project.cli('serve', '--status').events };
  });
}

/** Lets conversations take turns, so that a change in the machine's load hits all alike. */
function turns() {
  let last = Promise.resolve();
  return () => {
    let release;
    let began;
    return {
      async take() {
        const before = last;
        last = new Promise((resolve) => {
          release = resolve;
        });
        await before;
        // The conversation before this one is still tidying up.
        await sleep(30);
        began = performance.now();
      },
      pass() {
        release();
        return performance.now() - began;
      },
    };
  };
}

async function costsLittle() {
  const turn = turns();
  const hooks = FIVE.map((n) => ({ type: 'command', command: `node "$CLAUDE_PROJECT_DIR/hook.mjs" .${n}` }));
  const [none, plain, resident] = await Promise.all([
    timeReads({}, turn()),
    timeReads(
      { 'hook.mjs': PLAIN_HOOK, '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Read', hooks }] } } },
      turn(),
    ),
    timeReads(
      { '.claude/hooks.ts': `import { deny, on } from 'hookwright/sdk';\nexport default [${HANDLERS}];` },
      turn(),
      ({ cli }) => cli('install', '--trust', '--resident'),
    ),
  ]);
  assert.equal(resident.events, ROUNDS);
  const [byPlain, byResident] = [plain.ms - none.ms, resident.ms - none.ms];
  const detail = `${duration(byResident)} against ${duration(byPlain)}, added to ${duration(none.ms)}`;
  report(
    'what five resident handlers add, in 25ths of what five Node hooks add',
    (25 * byResident) / byPlain,
    { atMost: 1 },
    detail,
  );
}

await takesEffect();
await takesEffect('--scope', 'project');
await takesEffect('--resident');
await outlivesItsServer();
await costsLittle();
