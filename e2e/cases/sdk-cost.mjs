// What five resident handlers add to a tool call inside real Claude Code, against five plain Node hooks.
import assert from 'node:assert';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { duration, median, report } from '../../bench/measure.mjs';
import { converse } from '../../test/conformance/lib/reference.mjs';
import { call, DONE, inProject } from '../lib/sdk-project.mjs';

/** One conversation differs from the next by as much as a millisecond, so the calls of several are pooled. */
const SETS = 5;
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
    return { times, events: project.cli('serve', '--status').events };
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

const settings = (...hooks) => ({ '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Read', hooks }] } } });
const commands = FIVE.map((n) => ({ type: 'command', command: `node "$CLAUDE_PROJECT_DIR/hook.mjs" .${n}` }));
const hooksFile = `import { deny, on } from 'hookwright/sdk';\nexport default [${HANDLERS}];`;
const idle = http.createServer((request, response) => request.resume().on('end', () => response.end()));
await once(idle.listen(0, '127.0.0.1').unref(), 'listening');

const sets = [];
while (sets.length < SETS) {
  const turn = turns();
  const [none, plain, empty, resident] = await Promise.all([
    timeReads({}, turn()),
    timeReads({ 'hook.mjs': PLAIN_HOOK, ...settings(...commands) }, turn()),
    timeReads(settings({ type: 'http', url: `http://127.0.0.1:${idle.address().port}/` }), turn()),
    timeReads({ '.claude/hooks.ts': hooksFile }, turn(), ({ cli }) => cli('install', '--trust', '--resident')),
  ]);
  assert.equal(resident.events, ROUNDS);
  sets.push({ none, plain, empty, resident });
}

const [none, plain, empty, resident] = ['none', 'plain', 'empty', 'resident'].map((kind) =>
  median(sets.flatMap((set) => set[kind].times)),
);
const added = (ms) => ms - none;
report(
  'what five resident handlers add to an empty HTTP hook, against a 50th of five plain Node hooks',
  (resident - empty) / (added(plain) / 50),
  { atMost: 1 },
  `to a call of ${duration(none)} they add ${duration(added(resident))}, the empty hook ${duration(added(empty))} and the plain hooks ${duration(added(plain))}`,
);
