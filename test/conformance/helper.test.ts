import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, REPO, sandbox } from '../support/sandbox.js';

const folder = path.join(REPO, 'test/conformance');

/** The command line with the helper forced on, noting every process that it starts itself. */
const watchedCli = (log) => `
  import channels from 'node:diagnostics_channel';
  import fs from 'node:fs';
  channels.subscribe('child_process', ({ process: child }) =>
    queueMicrotask(() => fs.appendFileSync(${JSON.stringify(log)}, child.spawnargs.at(-1) + '\\n')),
  );
  process.env.HOOKWRIGHT_HELPER = 'on';
  await import(${JSON.stringify(CLI)});`;

const read = (name) => fs.readFileSync(`${folder}/cases/${name}`, 'utf8').trim().split('\n');
const hasCommandHook = (line) => /"type":"command"|type: command/.test(line);

test.each(fs.readdirSync(`${folder}/cases`).filter((name) => read(name).some(hasCommandHook)))(
  'decides the same through the helper process in %s',
  { timeout: 600_000 },
  async (name) => {
    const cases = read(name).filter(hasCommandHook);
    const box = sandbox({ 'cases.jsonl': cases.join('\n'), started: '' });
    box.write('cli.mjs', watchedCli(box.path('started')));

    const { stdout } = await box.node([`${folder}/run.mjs`, box.path('cli.mjs'), box.path('cases.jsonl')]);

    expect(stdout).toBe(`${cases.length} passed, 0 failed\n`);
    const started = new Set(box.read('started').trim().split('\n'));
    expect([...started]).toEqual([path.join(REPO, 'dist/hookwright-helper.js')]);
  },
);
