import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, REPO, sandbox } from '../support/sandbox.js';

const folder = path.join(REPO, 'test/conformance');

test.each(fs.readdirSync(`${folder}/cases`))('decides as Claude Code did in %s', { timeout: 600_000 }, async (name) => {
  const file = `${folder}/cases/${name}`;
  const count = fs.readFileSync(file, 'utf8').trim().split('\n').length;
  const { stdout } = await sandbox().node([`${folder}/run.mjs`, CLI, file]);
  expect(stdout).toBe(`${count} passed, 0 failed\n`);
});
