import { onTestFinished } from 'vitest';
import { attachHooksFile } from '../../src/hooks-file/attach.js';
import * as sdk from '../../src/sdk/index.js';
import { hooksFile, hooksProject } from '../hooks-file/project.js';

export const MODES = ['installed', 'resident', 'a bundle', 'embedded', 'test'];

/** The same handlers in one of the ways in which they can run. `open` gives a conversation that has started. */
export async function inMode(mode, handlers, head = '') {
  const project = hooksProject(hooksFile(handlers, head));
  if (mode === 'resident') onTestFinished(() => project.cli('serve', '--stop'));
  const flags = { installed: [], resident: ['--resident'], 'a bundle': ['--scope', 'project'] }[mode];
  if (flags) await project.install(...flags);
  if (mode === 'a bundle') project.write('.claude/.hookwright/runtime.bin', '');

  async function open({ env = {}, ...options } = {}) {
    const PATH = `${process.execPath.replace(/\/node$/, '')}:/usr/bin:/bin`;
    const session = await project.box.session({ projectDir: project.dir, env: { PATH, ...env } }, options);
    if (mode === 'embedded')
      sdk.register(session, new Function(...Object.keys(sdk), `${head}; return [${handlers}]`)(...Object.values(sdk)));
    if (mode === 'test') {
      await attachHooksFile(session, { trusted: true, env: { ...project.box.env, ...env } });
    }
    return Object.assign(session, { started: await session.fire('SessionStart', { source: 'startup' }) });
  }
  return { ...project, open };
}
