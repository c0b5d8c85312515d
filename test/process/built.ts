// The helper process exists only in the built package, so these tests use that.
import { onTestFinished } from 'vitest';
import { bash, hooksOn, REPO } from '../support/sandbox.js';

export const BUILT = `${REPO}dist/index.js`;

export async function builtEngine(box, handlers, options = {}) {
  const { createEngine } = await import(BUILT);
  const settings = hooksOn('PreToolUse', ...handlers);
  const engine = await createEngine({ projectDir: box.project, trusted: true, env: box.env, settings, ...options });
  onTestFinished(() => engine.close());
  return engine;
}

export const fire = (session, options = {}) => session.fire('PreToolUse', bash('ls'), options);

/** Runs `body` in a host of its own, which has `engine` and `fire()`. It never closes the engine by itself. */
export function runHost(box, handlers, body, { helper = 'on', before = '', from = BUILT } = {}) {
  const options = { projectDir: box.project, trusted: true, helper, settings: hooksOn('PreToolUse', ...handlers) };
  box.write(
    'host.mjs',
    `import fs from 'node:fs';
    import { createEngine } from ${JSON.stringify(from)};
    ${before}
    const engine = await createEngine(${JSON.stringify(options)});
    const fire = () => engine.session().fire('PreToolUse', ${JSON.stringify(bash('ls'))});
    const print = (value) => console.log(JSON.stringify(value));
    ${body}`,
  );
  return box.node([box.path('host.mjs')]);
}
