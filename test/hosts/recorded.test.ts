// Each case holds the events that a real agent gave, and the replies whose effects `npm run e2e` saw it obey.
import { describe, expect, test } from 'vitest';
import { serveRequest } from '../../src/bridge/serve-request.js';
import { HOSTS } from '../../src/hosts/index.js';
import { recordTrust } from '../../src/install/trust.js';
import { eventsSeen } from './project.mjs';
import { casesOf, openCase, readCase, sorted } from './support.js';

describe.each(HOSTS)('$title', (host) => {
  test.each(casesOf(host.name))('answers as it did in %s', async (name) => {
    const { box, version, steps, seen } = openCase(host.name, name);
    expect(version).toBe(host.testedWith);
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
    const steps = casesOf(host.name).flatMap((name) => readCase(host.name, name).steps);
    expect(steps.map(({ native }) => host.eventOf(native))).toEqual(steps.map(({ event }) => event));
  });
});
