import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { hooksOn, prints, REPO, sandbox } from '../support/sandbox.js';
import { leftovers } from './client.js';
import { readSchema } from './schemas.js';

const PAGE = 'docs/rpc.md';
const parseLines = (text) => text.trim().split('\n').map(JSON.parse);

test.each(codeBlocks(PAGE, 'sh').map((script, index) => [index, script]))(
  'example %i answers as shown',
  (index, script) => {
    const box = withPackage();
    fs.cpSync(`${REPO}/examples/project`, box.project, { recursive: true });
    const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: box.project, env: box.env, encoding: 'utf8' });
    expect([status, parseLines(stdout)]).toMatchObject([0, parseLines(codeBlocks(PAGE, 'jsonl')[index])]);
  },
);

test('the page names every method, question and notification', () => {
  const page = fs.readFileSync(`${REPO}/${PAGE}`, 'utf8');
  const names = Object.keys(readSchema('rpc').$defs).flatMap((name) => name.match(/^.*(?=\.params$)/) ?? []);
  expect(names).toContain('session.fire');
  expect(names.filter((name) => !page.includes(`${name}\``))).toEqual([]);
});

test("the Python agent prints what the one in JavaScript does, without the user's own hooks", async () => {
  const box = sandbox({ 'home/.claude/settings.json': hooksOn('Stop', prints({ systemMessage: 'mine' })) });
  const python = spawnSync('python3', [`${REPO}/examples/python-agent/agent.py`], { env: box.env, encoding: 'utf8' });
  const { stdout } = await box.node([`${REPO}/examples/coding-agent/agent.mjs`]);
  expect(python).toMatchObject({ status: 0, stderr: '', stdout });
  expect(stdout).toContain('Secrets are edited by hand.');
  expect(leftovers(box)).toEqual([]);
});
