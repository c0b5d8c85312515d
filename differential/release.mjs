// Which release of Claude Code is at hand, and which one the stored cases come from.
import { execFileSync } from 'node:child_process';
import { QUIET } from '../test/conformance/lib/reference.mjs';
import { openSandbox } from '../test/conformance/lib/sandbox.mjs';

export const RECORDED_RELEASE = '2.1.358';

export async function installedRelease() {
  const box = await openSandbox({ files: {} });
  try {
    const options = { cwd: box.project, env: { ...box.env, ...QUIET }, encoding: 'utf8' };
    return execFileSync(process.env.CLAUDE_BIN, ['--version'], options).trim().split(' ')[0];
  } finally {
    box.close();
  }
}
