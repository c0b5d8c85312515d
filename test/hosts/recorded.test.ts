// Each case holds the events that a real agent gave, and the replies whose effects `npm run e2e` saw it obey.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { serveRequest } from '../../src/bridge/serve-request.js';
import { HOSTS } from '../../src/hosts/index.js';
import { recordTrust } from '../../src/install/trust.js';
import { sandbox } from '../support/sandbox.js';
import { eventsSeen, ROOT, writeFiles } from './project.mjs';

afterEach(() => vi.unstubAllEnvs());

// Parallel hooks write in any order.
const sorted = (events) => events.map((event) => JSON.stringify(event)).sort();

describe.each(HOSTS)('$title', (host) => {
  const folder = path.join(import.meta.dirname, 'cases', host.name);
  const textOf = (name) => fs.readFileSync(path.join(folder, name), 'utf8');

  test.each(fs.readdirSync(folder))('answers as it did in %s', async (name) => {
    const box = sandbox();
    const { version, files, steps, seen } = JSON.parse(textOf(name).replaceAll(ROOT, box.root));
    expect(version).toBe(host.testedWith);
    for (const [variable, value] of Object.entries(box.env)) vi.stubEnv(variable, value);
    writeFiles(box.root, files);
    await recordTrust(box.project);

    const setting = { host, projectDir: box.project, isTrusted: true, helper: 'off' };
    for (const { event, native, reply } of steps) {
      const answered = await serveRequest(setting, { event, native, projectDir: box.project, scope: 'project' });
      await answered.finish();
      expect(answered.reply, JSON.stringify(native)).toBe(reply);
    }
    expect(sorted(eventsSeen(box.root))).toEqual(sorted(seen));
  });

  test('`run --host` can tell each recorded event by its fields', () => {
    const steps = fs.readdirSync(folder).flatMap((name) => JSON.parse(textOf(name)).steps);
    expect(steps.map(({ native }) => host.eventOf(native))).toEqual(steps.map(({ event }) => event));
  });
});
